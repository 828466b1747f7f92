import { z } from 'zod';
import { ENCODINGS } from '../../evaluation/encodings.js';
import { hasDistinctNames, isMeasureName, LONGEST_MEASURE_NAME, MOST_MEASURES } from '../../evaluation/external.js';
import { LANGUAGES } from '../../evaluation/language.js';
import { LABELS, UNITS } from '../../evaluation/model.js';
import {
  BOARD_AUDIENCES,
  BOARD_OPENINGS,
  BOARD_ROWS,
  KEY_RULES,
  KIND_IDS,
  MATCHING_RULES,
  PASSAGE_CHECKS,
  RESOLVE_RULES,
  SPECIALIST_DUTIES,
} from '../../evaluation/rules.js';
import { ANYWHERE_ON_EARTH, isTimeZone } from '../dates.js';
import { MAX_ID_LENGTH, MAX_INTEGER, SLUG } from '../limits.js';
import { isValidId } from '../table/row.js';
import { expecting } from './expectation.js';
import { LONGEST_CORPUS_NAME } from './external-corpus.js';
import { REGISTRATION_MODES } from './home.js';

export type JsonSchema = Record<string, unknown>;

/** The reader takes every scalar as text, and editors do not: here is each value as they see it. */
export const EDITOR_VIEW = new WeakMap<object, JsonSchema>();

function seenAs<Schema extends z.ZodType>(view: JsonSchema, schema: Schema): Schema {
  EDITOR_VIEW.set(schema, view);
  return schema;
}

const SCALAR = ['string', 'number', 'boolean'];

function textThat(test: (text: string) => boolean, en: string, fr: string): z.ZodString {
  return z.string(expecting(en, fr)).trim().refine(test, expecting(en, fr));
}

function integerFrom(least: number): z.ZodType<number> {
  const inRange = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= least && Number(text) <= MAX_INTEGER;
  const pattern = least === 0 ? '^[0-9]+$' : '^0*[1-9][0-9]*$';
  return seenAs(
    { type: ['integer', 'string'], minimum: least, maximum: MAX_INTEGER, pattern },
    textThat(inRange, `a whole number, from ${least}`, `un nombre entier, à partir de ${least}`).transform(Number),
  );
}

function oneOf<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice> {
  const names = choices.join(', ');
  return seenAs(
    { enum: choices },
    z.enum(choices, expecting(`one of: ${names}`, `l’une de ces valeurs : ${names}`, choices)),
  );
}

function someOf<Choice extends string>(choices: readonly Choice[]): z.ZodType<Choice[]> {
  const names = choices.join(', ');
  const expected = expecting(`a list of one or more of [${names}]`, `une liste non vide, prise parmi [${names}]`);
  return seenAs(
    { type: 'array', minItems: 1, items: { enum: choices } },
    z
      .array(oneOf(choices), expected)
      .min(1, expected)
      .transform((given) => choices.filter((choice) => given.includes(choice))),
  );
}

function keys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const names = Object.keys(shape).join(', ');
  return z.strictObject(shape, expecting(`keys among: ${names}`, `des clés parmi : ${names}`, Object.keys(shape)));
}

const text = seenAs({ type: SCALAR }, z.string(expecting('a text', 'un texte')).trim());
const count = integerFrom(1).optional();
const amount = integerFrom(0).optional();
const path = seenAs(
  { type: SCALAR, minLength: 1 },
  textThat((value) => value !== '', 'the path of a file', 'le chemin d’un fichier'),
);
const corpusName = seenAs(
  { type: SCALAR, minLength: 1, maxLength: LONGEST_CORPUS_NAME },
  textThat(
    (value) => value !== '' && value.length <= LONGEST_CORPUS_NAME,
    `the name or the address of a corpus, in at most ${LONGEST_CORPUS_NAME} characters`,
    `le nom ou l’adresse d’un corpus, en ${LONGEST_CORPUS_NAME} caractères au plus`,
  ),
);
const date = seenAs(
  { type: 'string' },
  z.string(expecting('a date such as 2027-02-08 23:59', 'une date comme 2027-02-08 23:59')),
).optional();
const id = seenAs(
  { type: SCALAR, minimum: 0, pattern: SLUG.source },
  textThat(
    (value) => SLUG.test(value),
    'an id of at most 64 unaccented letters, digits, ".", "_" or "-", starting with a letter or a digit',
    'un identifiant d’au plus 64 lettres sans accent, chiffres, « . », « _ » ou « - », commençant par une lettre ou un chiffre',
  ),
);
const name = seenAs(
  { type: SCALAR, minLength: 1, maxLength: MAX_ID_LENGTH },
  textThat(
    (value) => value !== '' && isValidId(value),
    `a name of at most ${MAX_ID_LENGTH} characters, on one line`,
    `un nom d’au plus ${MAX_ID_LENGTH} caractères, sur une ligne`,
  ).normalize('NFC'),
);
const timeZone = seenAs(
  { type: 'string', examples: ['Europe/Paris', 'UTC', 'AoE'] },
  z.preprocess(
    (value) => (typeof value === 'string' && /^aoe$/i.test(value) ? ANYWHERE_ON_EARTH : value),
    textThat(
      isTimeZone,
      'a time zone such as Europe/Paris, UTC or AoE, and no other abbreviation',
      'un fuseau horaire comme Europe/Paris, UTC ou AoE, sans autre abréviation',
    ),
  ),
);
const flag = seenAs(
  { enum: [true, false, 'true', 'false'] },
  z.preprocess(
    (value) =>
      value === 'True' || value === 'TRUE' || value === 'False' || value === 'FALSE' ? value.toLowerCase() : value,
    oneOf(['true', 'false']),
  ),
);

const SETTING = expecting('a text, a number or a list', 'un texte, un nombre ou une liste');
const settings = seenAs(
  { type: 'object', additionalProperties: { type: [...SCALAR, 'array'] } },
  z.record(
    z.string(),
    z.union(
      [z.string(SETTING), z.array(z.union([z.string(), z.record(z.string(), z.unknown())], SETTING), SETTING)],
      SETTING,
    ),
    expecting('keys with their values', 'des clés avec leurs valeurs'),
  ),
);

const ENCODING = expecting(
  `one of ${ENCODINGS.join(', ')}, or paths of files with one of these each`,
  `l’une des valeurs ${ENCODINGS.join(', ')}, ou des chemins de fichiers avec chacun l’une d’elles`,
);
const encoding = seenAs(
  {
    anyOf: [{ enum: [...ENCODINGS, null] }, { type: 'object', additionalProperties: { enum: ENCODINGS } }],
    type: ['string', 'object'],
  },
  z.union([oneOf(ENCODINGS), z.record(z.string(), oneOf(ENCODINGS), ENCODING)], ENCODING),
);

const run = keys({ team: name, file: path, name: name.optional(), baseline: flag.optional() });

const measureName = seenAs(
  { type: SCALAR, minLength: 1, maxLength: LONGEST_MEASURE_NAME },
  textThat(
    isMeasureName,
    `a name of at most ${LONGEST_MEASURE_NAME} characters, which does not end with _lenient`,
    `un nom d’au plus ${LONGEST_MEASURE_NAME} caractères, qui ne finit pas par _lenient`,
  ).normalize('NFC'),
);
const MEASURES = expecting(
  `a list of at most ${MOST_MEASURES} { name }, whose names all differ`,
  `une liste d’au plus ${MOST_MEASURES} { name }, aux noms tous différents`,
);
const measures = z
  .array(keys({ name: measureName, title: name.optional(), lower_is_better: flag.optional() }), MEASURES)
  .max(MOST_MEASURES, MEASURES)
  .refine(hasDistinctNames, MEASURES);

const teamFile = keys({
  file: path,
  name: name.optional(),
  description: text.optional(),
  release: date,
  licence: path.optional(),
});

const home = keys({
  public: flag.optional(),
  tagline: text.optional(),
  organizers: text.optional(),
  rules: text.optional(),
  citation: text.optional(),
  guidelines: z.array(id, expecting('a list of tasks’ ids', 'une liste d’identifiants de tâches')).optional(),
});

export const taskSchema = keys({
  id,
  title: text.optional(),
  description: text.optional(),
  series: id.optional(),
  kind: oneOf(KIND_IDS).optional(),
  settings: settings.optional(),
  guidelines: path.optional(),
  corpus: path.optional(),
  external_corpus: corpusName.optional(),
  cited_documents: path.optional(),
  licence: path.optional(),
  // An empty list says that there is no question yet.
  questions: seenAs(
    { type: [...SCALAR, 'array'], minLength: 1, maxItems: 0 },
    z.preprocess((value) => (Array.isArray(value) && value.length === 0 ? null : value), path.nullable()),
  ),
  concepts: path.optional(),
  nuggets: path.optional(),
  images: path.optional(),
  provided_documents: path.optional(),
  files: z.array(teamFile, expecting('a list of { file, release }', 'une liste de { file, release }')).optional(),
  rehearsal: flag.optional(),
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
    key: oneOf(KEY_RULES).optional(),
    second: name.optional(),
    second_look: name.optional(),
  }).optional(),
  sample: keys({ model: name.optional(), seed: id.optional() }).optional(),
  measure: name.optional(),
  released: z.array(name, expecting('a list of columns', 'une liste de colonnes')).optional(),
  leaderboard: keys({
    audience: oneOf(BOARD_AUDIENCES).optional(),
    show: oneOf(BOARD_ROWS).optional(),
    opens: oneOf(BOARD_OPENINGS).optional(),
    per_day: count,
    total: count,
    grader: name.optional(),
  }).optional(),
  external: keys({
    measures: measures.optional(),
    scorer: flag.optional(),
    show_output: flag.optional(),
    values: path.optional(),
  }).optional(),
  runs: z.array(run, expecting('a list of { team, file }', 'une liste de { team, file }')).optional(),
  judgments: path.optional(),
});

export const campaignSchema = keys({
  format: seenAs(
    { enum: [1, '1'] },
    textThat((value) => value === '1', 'the value 1', 'la valeur 1'),
  ),
  id,
  version: id.optional(),
  title: text.optional(),
  description: text.optional(),
  language: oneOf(LANGUAGES).optional(),
  timezone: timeZone.optional(),
  registration: oneOf(['closed', ...REGISTRATION_MODES]).optional(),
  home: home.optional(),
  encoding: encoding.optional(),
  tasks: z.array(taskSchema, expecting('a list of tasks', 'une liste de tâches')),
});

export type WrittenTask = z.output<typeof taskSchema>;
