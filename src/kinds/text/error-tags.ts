import { z } from 'zod';
import { meanOf } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { type BallotQuestion, choicesIn, countedVotes } from '../ballots/ballot.js';
import { oneChoice } from '../ballots/one-choice.js';
import type { BallotRules } from '../ballots/rules.js';
import { both, column, isRight, RUN_COLUMN } from '../plain/scores.js';
import { seededOrder } from '../../evaluation/seeded-order.js';
import { countSetting, namedEntries, type NamedEntry, namesSetting, settingsOf } from '../settings.js';
import { possibleIds, readableEvidence, readableTrace } from './evidence.js';
import { matchOutput } from './references.js';

const FIELD = 'tag';
const DEFAULT_SAMPLE = 50;

const SUCCESS_TAGS = new Map([
  ['true-positive', both('Right, for right reasons', 'Juste, pour de bonnes raisons')],
  [
    'false-positive',
    both(
      'Right, but the reasoning or the facts are invented',
      'Juste, mais le raisonnement ou les faits sont inventés',
    ),
  ],
]);
const FAILURE_TAGS = new Map([
  ['reasoning-error', both('Reasoning error, loops included', 'Erreur de raisonnement, boucles comprises')],
  ['search-error', both('The search gave nothing useful', 'La recherche n’a rien donné d’utile')],
  ['hallucination', both('Invented reasoning or facts', 'Raisonnement ou faits inventés')],
  ['label-ambiguity', both('Right, but unlike the reference', 'Juste, mais différent de la référence')],
]);
export const USUAL_TAGS = { success_tags: [...SUCCESS_TAGS.keys()], failure_tags: [...FAILURE_TAGS.keys()] };

const TAGS_HELP = both(
  'Judges pick one for each sampled response. Write "name: what they read". Left empty, none is sampled.',
  'Les juges en choisissent une par réponse tirée. Écrivez « nom : ce qu’ils lisent ». Si la liste est vide, rien n’est tiré.',
);
export const TAG_SETTINGS = z.object({
  failure_tags: namesSetting({
    title: both('Categories of failure', 'Catégories d’échec'),
    choices: namedEntries(USUAL_TAGS.failure_tags, FAILURE_TAGS),
    help: TAGS_HELP,
  }).optional(),
  success_tags: namesSetting({
    title: both('Categories of success', 'Catégories de réussite'),
    choices: namedEntries(USUAL_TAGS.success_tags, SUCCESS_TAGS),
    help: TAGS_HELP,
  }).optional(),
  sample: countSetting({
    title: both('Sample', 'Échantillon'),
    help: both(
      `How many failures of each run are tagged, and as many successes. By default, ${DEFAULT_SAMPLE}.`,
      `Le nombre d’échecs étiquetés par run, et autant de réussites. Par défaut, ${DEFAULT_SAMPLE}.`,
    ),
  }).optional(),
});

const tagsFor = (rules: TaskRules, succeeded: boolean): NamedEntry[] =>
  namedEntries(
    settingsOf(TAG_SETTINGS, rules)[succeeded ? 'success_tags' : 'failure_tags'] ?? [],
    succeeded ? SUCCESS_TAGS : FAILURE_TAGS,
  );
const allTags = (rules: TaskRules): NamedEntry[] => [...tagsFor(rules, true), ...tagsFor(rules, false)];
const titleOf = (rules: TaskRules, tag: string): NamedEntry['title'] =>
  allTags(rules).find(({ value }) => value === tag)?.title ??
  SUCCESS_TAGS.get(tag) ??
  FAILURE_TAGS.get(tag) ??
  both(tag, tag);

const succeeds = (response: RunResponse | undefined, question: Question, { language }: TaskSetup): boolean =>
  matchOutput(response, question, language).em === 1;

/** What the run says that it read, or else the documents that came with the question. */
const evidenceOf = (question: Question, response: RunResponse | undefined): string =>
  response?.extras?.['evidence'] || question.tags['evidence'] || '';

export const errorTags: BallotRules = {
  ...oneChoice(FIELD, (rules) => ({ title: both('Category', 'Catégorie'), options: allTags(rules) })),
  isAsked: (rules) => allTags(rules).length > 0,

  plan({ setup, questions, runs }, begun) {
    const size = settingsOf(TAG_SETTINGS, setup.rules).sample ?? DEFAULT_SAMPLE;
    const drawn = seededOrder(
      questions.filter(({ answers, withdrawn }) => answers.length > 0 && withdrawn === null),
      'sample',
      ({ id }) => id,
    );
    return runs.flatMap(({ id, responses }) => {
      const given = new Map(responses.filter(({ rank }) => rank === 1).map((one) => [one.question, one]));
      const tagged = new Map(begun.filter((one) => one.runs[0] === id).map((one) => [one.question, one]));
      return [true, false].flatMap((succeeded) => {
        const alike = drawn.filter((one) => succeeds(given.get(one.id), one, setup) === succeeded);
        const done = alike.flatMap((one) => tagged.get(one.id) ?? []);
        const room = tagsFor(setup.rules, succeeded).length > 0 ? Math.max(0, size - done.length) : 0;
        const fresh = alike.filter((one) => given.has(one.id) && !tagged.has(one.id)).slice(0, room);
        return [...done, ...fresh.map((one) => ({ question: one.id, runs: [id] }))];
      });
    });
  },

  cited: (question, [response]) => possibleIds(evidenceOf(question, response)),

  form(setup, question, [response], documents) {
    const succeeded = succeeds(response, question, setup);
    const parts = [
      {
        title: both('Reasoning', 'Raisonnement'),
        body: readableTrace(response?.extras?.['trace'] ?? '', setup.language),
      },
      {
        title: both('Evidence', 'Éléments de preuve'),
        body: readableEvidence(evidenceOf(question, response), documents),
      },
    ];
    const title = succeeded
      ? both('The answer matches a reference. Why?', 'La réponse correspond à une référence. Pourquoi ?')
      : both('The answer matches no reference. Why?', 'La réponse ne correspond à aucune référence. Pourquoi ?');
    return {
      facts: [
        { title: both('References', 'Références'), body: question.answers.join(' · ') },
        { title: both('Answer', 'Réponse'), body: response?.answer ?? '—' },
      ],
      texts: parts.filter(({ body }) => body !== ''),
      fields: [{ key: FIELD, title, multiple: false, options: tagsFor(setup.rules, succeeded) }],
    };
  },
};

/** Until an adjudicator decides, the tags of judges who disagree share the response's weight. */
export function errorMix(task: JudgedTask<BallotQuestion>, { rules }: TaskSetup): ResultTable {
  const referenced = task.questions.filter(({ question }) => question.answers.length > 0);
  const rows = task.runs.flatMap((run) =>
    [true, false].flatMap((succeeded) => {
      const alike = referenced.filter(({ question }) => isRight(run, question) === succeeded);
      const sample = alike
        .flatMap(({ ballots = [] }) => ballots.filter(({ runs }) => runs[0] === run.id))
        .map((ballot) => countedVotes(ballot).flatMap((vote) => choicesIn(vote, FIELD) ?? []))
        .filter((given) => given.length > 0);
      const tags =
        sample.length === 0
          ? []
          : [...new Set([...tagsFor(rules, succeeded).map(({ value }) => value), ...sample.flat().sort()])];
      return tags.map((tag) => {
        const share = meanOf(sample, (given) => given.filter((one) => one === tag).length / given.length) ?? 0;
        const outcome = succeeded ? both('successes', 'réussites') : both('failures', 'échecs');
        return [
          { run: run.id },
          outcome,
          titleOf(rules, tag),
          sample.length,
          share,
          (share * alike.length) / referenced.length,
        ];
      });
    }),
  );
  return {
    id: 'errors',
    title: both('Error mix', 'Types d’erreur'),
    note: both(
      'Judges tag a seeded sample of each run’s successes and failures by exact match. The last column scales a share of the sample to all the questions.',
      'Les juges étiquettent un échantillon reproductible des réussites et des échecs de chaque run, selon la correspondance exacte. La dernière colonne rapporte une part de l’échantillon à toutes les questions.',
    ),
    columns: [
      RUN_COLUMN,
      column('text', 'Sample', 'Échantillon'),
      column('text', 'Category', 'Catégorie'),
      column('count', 'Sample size', 'Taille de l’échantillon'),
      column('score', 'Share of the sample', 'Part de l’échantillon'),
      column('score', 'Share of all questions', 'Part de toutes les questions'),
    ],
    rows,
  };
}
