import { z } from 'zod';
import { LANGUAGES, type Localized } from '../../evaluation/language.js';
import { LABELS, UNITS } from '../../evaluation/model.js';
import { MATCHING_RULES, PASSAGE_CHECKS, RESOLVE_RULES, SPECIALIST_DUTIES } from '../../evaluation/rules.js';
import { isTimeZone } from '../dates.js';
import { MAX_ID_LENGTH, MAX_INTEGER, SLUG } from '../limits.js';
import { isValidId } from '../table/row.js';

/** A zod message is one string, so the two languages travel in it as JSON. */
function expecting(en: string, fr: string): { error: string } {
  return { error: JSON.stringify({ en, fr }) };
}

export function expectationOf(issue: z.core.$ZodIssue): Localized {
  return JSON.parse(issue.message) as Localized;
}

function textThat(test: (text: string) => boolean, en: string, fr: string): z.ZodString {
  return z.string(expecting(en, fr)).trim().refine(test, expecting(en, fr));
}

function integerFrom(least: number): z.ZodType<number> {
  const inRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= MAX_INTEGER;
  return textThat(inRange, `a whole number, from ${least}`, `un nombre entier, à partir de ${least}`).transform(Number);
}

function oneOf<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice> {
  const names = choices.join(', ');
  return z.enum(choices, expecting(`one of: ${names}`, `l’une de ces valeurs : ${names}`));
}

function someOf<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice[]> {
  const names = choices.join(', ');
  const expected = expecting(`a list of one or more of [${names}]`, `une liste non vide, prise parmi [${names}]`);
  return z
    .array(oneOf(choices), expected)
    .min(1, expected)
    .transform((given) => choices.filter((choice) => given.includes(choice)));
}

function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const names = Object.keys(shape).join(', ');
  return z.strictObject(shape, expecting(`keys among: ${names}`, `des clés parmi : ${names}`));
}

const text = z.string(expecting('a text', 'un texte')).trim();
const count = integerFrom(1).optional();
const amount = integerFrom(0).optional();
const path = textThat((value) => value !== '', 'the path of a file', 'le chemin d’un fichier');
const date = z.string(expecting('a date such as 2027-02-08 23:59', 'une date comme 2027-02-08 23:59')).optional();
const id = textThat(
  (value) => SLUG.test(value),
  'an id of at most 64 unaccented letters, digits, ".", "_" or "-", starting with a letter or a digit',
  'un identifiant d’au plus 64 lettres sans accent, chiffres, « . », « _ » ou « - », commençant par une lettre ou un chiffre',
);
const name = textThat(
  (value) => value !== '' && isValidId(value),
  `a name of at most ${MAX_ID_LENGTH} characters, on one line`,
  `un nom d’au plus ${MAX_ID_LENGTH} caractères, sur une ligne`,
).normalize('NFC');
const timeZone = textThat(isTimeZone, 'a time zone such as Europe/Paris', 'un fuseau horaire comme Europe/Paris');

const run = keys({ team: name, file: path, name: name.optional() });

const task = keys({
  id,
  title: text.optional(),
  kind: oneOf(['qa']).optional(),
  guidelines: path.optional(),
  corpus: path.optional(),
  licence: path.optional(),
  // An empty list says that there is no question yet.
  questions: z.preprocess((value) => (Array.isArray(value) && value.length === 0 ? null : value), path.nullable()),
  rehearsal: oneOf(['true', 'false']).optional(),
  target_mix: keys({ factual: amount, list: amount, definition: amount, yesno: amount }).optional(),
  units: someOf(UNITS).optional(),
  schedule: keys({ corpus: date, questions: date, deadline: date }).optional(),
  runs_per_team: count,
  max_answers: keys({ factual: count, definition: count, yesno: count, list: count }).optional(),
  max_passage: count,
  passage_check: oneOf(PASSAGE_CHECKS).optional(),
  credit: someOf(LABELS).optional(),
  judging: keys({
    judges: count,
    specialists: amount,
    specialists_for: oneOf(SPECIALIST_DUTIES).optional(),
    resolve: oneOf(RESOLVE_RULES).optional(),
    matching: oneOf(MATCHING_RULES).optional(),
  }).optional(),
  runs: z.array(run, expecting('a list of { team, file }', 'une liste de { team, file }')).optional(),
  judgments: path.optional(),
});

export const campaignSchema = keys({
  format: textThat((value) => value === '1', 'the value 1', 'la valeur 1'),
  id,
  title: text.optional(),
  description: text.optional(),
  language: oneOf(LANGUAGES).optional(),
  timezone: timeZone.optional(),
  tasks: z.array(task, expecting('a list of tasks', 'une liste de tâches')),
});

export type WrittenTask = z.output<typeof task>;
