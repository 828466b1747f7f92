import { z } from 'zod';
import { hasDistinctNames, isMeasureName, LONGEST_MEASURE_NAME, MOST_MEASURES } from '../evaluation/external.js';
import { both, type Localized } from '../evaluation/language.js';
import { LONGEST_MODEL_NAME } from '../evaluation/model-labels.js';
import type { QuestionType } from '../evaluation/model.js';
import { BOARD_AUDIENCES, BOARD_OPENINGS, BOARD_ROWS, KEY_RULES } from '../evaluation/rules.js';
import { MAX_ID_LENGTH, MAX_INTEGER } from '../formats/limits.js';
import { LABEL_NAMES } from '../outputs/workbook/wording.js';
import { described, type FieldMeta, type Section } from './fields.js';
import { labelSchema, shortText, unitSchema } from './schemas.js';

type Words = Pick<FieldMeta, 'title' | 'section' | 'name'>;

const RUNS = { title: both('Runs', 'Runs') };
const JUDGING = { title: both('Judging and scores', 'Jugement et scores') };
const CREDIT_CHOICES = ['correct', 'inexact', 'unsupported', 'incorrect'] as const;

function count(words: Words, least = 1): z.ZodInt {
  return described(z.int().min(least).max(MAX_INTEGER), { ...words, type: 'count', least });
}

function oneOf<Choice extends string>(
  words: Words,
  titles: Record<Choice, Localized>,
): z.ZodEnum<{ [Value in Choice]: Value }> {
  const choices = Object.entries<Localized>(titles).map(([value, title]) => ({ value, title }));
  return described(z.enum(Object.keys(titles) as Choice[]), { ...words, type: 'choice', choices });
}

function countByType(section: Section, least: number): z.ZodObject<Record<QuestionType, z.ZodInt>, z.core.$strict> {
  const ofType = (en: string, fr: string): z.ZodInt => {
    const name = both(`${section.title.en} (${en})`, `${section.title.fr} (${fr})`);
    return count({ title: both(en, fr), name, section }, least);
  };
  return z.strictObject({
    factual: ofType('Factual', 'Factuelle'),
    list: ofType('List', 'Liste'),
    definition: ofType('Definition', 'Définition'),
    yesno: ofType('Yes/no', 'Oui/non'),
  });
}

const modelName = shortText(LONGEST_MODEL_NAME);

const judging = z.strictObject({
  key: described(z.enum(KEY_RULES), {
    type: 'choice',
    title: both('Who gives the verdicts', 'Qui donne les verdicts'),
    section: JUDGING,
    choices: [
      { value: '', title: both('People', 'Des personnes') },
      {
        value: 'first',
        title: both(
          'The key accepts its matches, people judge the rest',
          'Le corrigé d’abord, des personnes pour le reste',
        ),
      },
      { value: 'only', title: both('The key alone, without judges', 'Le corrigé seul, sans juges') },
    ],
  }).optional(),
  judges: count({ title: both('Judges per item', 'Juges par élément'), section: JUDGING }),
  specialists: count({ title: both('Specialists among them', 'Dont spécialistes'), section: JUDGING }, 0),
  specialistsFor: oneOf(
    { title: both('Specialists are needed', 'Les spécialistes interviennent'), section: JUDGING },
    {
      all: both('Among the judges of every item', 'Parmi les juges de chaque élément'),
      disputes: both('Only for referred or disputed items', 'Seulement en cas de renvoi ou de désaccord'),
    },
  ),
  resolve: oneOf(
    { title: both('When judges disagree', 'En cas de désaccord des juges'), section: JUDGING },
    {
      adjudicate: both('An adjudicator decides', 'Un arbitre tranche'),
      majority: both('The majority decides', 'La majorité l’emporte'),
      any: both('The most favourable label stands', 'Le jugement le plus favorable l’emporte'),
      all: both('The least favourable label stands', 'Le jugement le moins favorable l’emporte'),
    },
  ),
  matching: oneOf(
    { title: both('A verdict also applies to', 'Un verdict vaut aussi pour'), section: JUDGING },
    {
      exact: both('The same answer only', 'La même réponse seulement'),
      loose: both('Variants in punctuation and articles', 'Les variantes de ponctuation et d’articles'),
    },
  ),
  // Their choices are the task's models, so the form adds these fields itself.
  second: modelName.optional().describe('The model that stands in for the second judge where it agrees.'),
  secondLook: modelName.optional().describe('The model whose contradictions are offered to the adjudicator.'),
});

/** It has a form of its own. */
export const LEADERBOARD = z
  .strictObject({
    audience: z.enum(BOARD_AUDIENCES),
    show: z.enum(BOARD_ROWS).describe('Which of a team’s runs stands for it.'),
    opens: z.enum(BOARD_OPENINGS).describe('After the results, it ranks later runs, and the task is a hidden test.'),
    perDay: z.int().min(1).max(MAX_INTEGER).describe('A team’s uploads in one day of the campaign’s time zone.'),
    total: z.int().min(1).max(MAX_INTEGER),
    grader: modelName.optional().describe('The model whose labels score the board. Its figures are then not official.'),
  })
  .meta({ id: 'LeaderboardRules' });

/** It has a form of its own. */
export const SAMPLE = z
  .strictObject({ model: shortText(MAX_ID_LENGTH).nullable().describe('Its labels narrow the estimates.') })
  .meta({ id: 'SampleRules', description: 'People judge the questions in a random order, and scores are estimated.' });

const externalMeasure = z.strictObject({
  name: shortText(LONGEST_MEASURE_NAME).refine(isMeasureName),
  title: shortText(MAX_ID_LENGTH).optional(),
  lowerIsBetter: z.boolean().optional(),
});

/** It has a form of its own. */
export const EXTERNAL = z
  .strictObject({
    measures: z
      .array(externalMeasure)
      .max(MOST_MEASURES)
      .refine(hasDistinctNames)
      .describe('Their names must all differ.'),
    scorer: z.boolean().describe('Accepted runs wait for `palmares scorer`.'),
    showOutput: z.boolean().describe('Teams may read what its program prints on their runs.'),
  })
  .meta({ id: 'ExternalRules', description: 'The measures that the organizer computes outside Palmares.' });

/** Every rule that a task stores, apart from its kind's settings. Each kind picks those that its organizers choose. */
export const RULES = z.strictObject({
  runsPerTeam: count({ title: both('Runs per team', 'Runs par équipe'), section: RUNS }),
  maxPassage: count({ title: both('Longest passage, in characters', 'Longueur maximale d’un passage'), section: RUNS }),
  passageCheck: oneOf(
    { title: both('A passage that is not in its document', 'Un passage absent de son document'), section: RUNS },
    { error: both('Refuses the run', 'Fait refuser le run'), warn: both('Draws a warning', 'Donne un avertissement') },
  ),
  maxAnswers: countByType(
    { title: both('Most responses to a question', 'Nombre maximal de réponses par question') },
    1,
  ),
  judging,
  sample: SAMPLE.optional(),
  units: described(z.array(unitSchema).min(1), {
    type: 'choices',
    title: both('What is judged and scored', 'Ce qui est jugé et noté'),
    section: JUDGING,
    choices: [
      { value: 'answer', title: both('Short answers', 'Réponses courtes') },
      {
        value: 'passage',
        title: both('Passages', 'Passages'),
        needsCorpus: both(
          'Passages are added when the task gets a corpus.',
          'Les passages s’ajoutent quand la tâche reçoit un corpus.',
        ),
      },
    ],
  }),
  credit: described(z.array(labelSchema).min(1), {
    type: 'choices',
    title: both('Labels that official scores credit', 'Jugements crédités par les scores officiels'),
    section: JUDGING,
    choices: CREDIT_CHOICES.map((value) => ({ value, title: LABEL_NAMES[value] })),
  }),
  measure: shortText(MAX_ID_LENGTH).optional(),
  released: z.array(shortText(MAX_ID_LENGTH)).max(100).optional(),
  leaderboard: LEADERBOARD.optional(),
  series: z.string().optional().describe('The tasks that have the same one share their corpus and most rules.'),
  external: EXTERNAL.optional(),
});

/** How many questions of each type the organizers aim for. */
export const TARGET_MIX = countByType(
  {
    title: both('Questions to aim for', 'Nombre de questions visé'),
    help: both(
      'The question editor compares its counts with these. Leave them at 0 for no target.',
      'L’éditeur de questions compare ses décomptes à ces nombres. Laissez-les à 0 pour ne rien viser.',
    ),
  },
  0,
);

/** The rules of a kind that is scored by its key alone. */
export const UNJUDGED_RULES = RULES.pick({ runsPerTeam: true });

/** The rules of a kind whose judges fill in ballots. */
export const BALLOT_RULES = UNJUDGED_RULES.extend({
  judging: z.object({ judges: count({ title: both('Judges per ballot', 'Juges par bulletin'), section: JUDGING }) }),
});
