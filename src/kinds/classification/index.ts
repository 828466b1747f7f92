import { z } from 'zod';
import { countEach } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import { textKey } from '../../evaluation/keys.js';
import { NIL, type Question, type RunResponse } from '../../evaluation/model.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import type { TaskScores } from '../../evaluation/scores.js';
import { MAX_SHORT_ANSWER_LENGTH } from '../../formats/limits.js';
import { catalog, error, firstFew, quoteEn, quoteFr } from '../../formats/messages/catalog.js';
import { vocabulary } from '../../formats/table/columns.js';
import { plainKind } from '../plain/plain-kind.js';
import {
  both,
  column,
  firstResponse,
  isRight,
  measure,
  questionsOf,
  RUN_COLUMN,
  ScoreCollector,
  subsetNamer,
} from '../plain/scores.js';
import { listSetting, settingsOf } from '../settings.js';

export const CLASSIFICATION_PROBLEMS = catalog({
  'unknown-label': error((label: string, labels: readonly string[]) => ({
    en: `${quoteEn(label)} is not one of the task’s labels: ${firstFew(labels, 20)}.`,
    fr: `${quoteFr(label)} n’est pas une des étiquettes de la tâche : ${firstFew(labels, 20)}.`,
  })),
});

const SETTINGS = z.object({
  labels: listSetting({
    title: both('Labels', 'Étiquettes'),
    help: both(
      'A run that gives another is refused. Left empty, they are those of the key.',
      'Un run qui en donne une autre est refusé. Si la liste est vide, ce sont celles du corrigé.',
    ),
  }).optional(),
});
const declaredIn = (rules: TaskRules): string[] => settingsOf(SETTINGS, rules).labels ?? [];

const CLAIM_LABELS = ['SUPPORTS', 'REFUTES', 'NOT ENOUGH INFO'];
/** Beyond this, a confusion matrix cannot be read. */
const MOST_LABELS_IN_A_MATRIX = 50;

const keyOf = (label: string | null | undefined): string => textKey(label?.replaceAll('_', ' ') ?? '');
const placeIn = (labels: readonly string[], label: string | null | undefined): number =>
  labels.map(keyOf).indexOf(keyOf(label));

/** A run's NIL is stored as no answer, and NIL may be one of the labels. */
const labelOf = (response: RunResponse | undefined): string | undefined => response && (response.answer ?? NIL);

/** Those of the settings, or else those of the key. */
function labelsOf(rules: TaskRules, questions: readonly Question[]): string[] {
  const declared = declaredIn(rules);
  if (declared.length > 0) return declared;
  const used = [
    ...new Map(questions.flatMap(({ answers }) => answers.map((one) => [keyOf(one), one] as const))).values(),
  ];
  return used.length > 0 && used.every((label) => placeIn(CLAIM_LABELS, label) >= 0) ? CLAIM_LABELS : used.sort();
}

const ACCURACY = measure(
  'accuracy',
  'main',
  both('Accuracy', 'Exactitude'),
  both(
    'The share of the questions that get their right label. No answer is a wrong answer.',
    'La part des questions qui reçoivent leur bonne étiquette. Une absence de réponse est une erreur.',
  ),
);
const TWO_WAY = measure(
  'accuracy_2way',
  'main',
  both('Two-way accuracy', 'Exactitude à deux classes'),
  both(
    'Accuracy on the claims whose right label is SUPPORTS or REFUTES. Answering NOT ENOUGH INFO there is wrong.',
    'L’exactitude sur les affirmations dont la bonne étiquette est SUPPORTS ou REFUTES. Y répondre NOT ENOUGH INFO est une erreur.',
  ),
);

const isDecidable = ({ question }: { question: Question }): boolean => placeIn(CLAIM_LABELS, question.answers[0]) < 2;

function score(task: JudgedTask, { rules }: TaskSetup): TaskScores {
  const questions = questionsOf(task);
  const labels = labelsOf(rules, questions);
  const checksClaims =
    labels.length === CLAIM_LABELS.length && labels.every((label) => placeIn(CLAIM_LABELS, label) >= 0);
  const subsetsOf = subsetNamer(questions, []);
  const runs = task.runs.map((run) => {
    const collector = new ScoreCollector(run.id);
    const points = questions.map((question) => ({ question, value: Number(isRight(run, question)) }));
    collector.mean(ACCURACY.name, points, subsetsOf);
    if (checksClaims) collector.mean(TWO_WAY.name, points.filter(isDecidable), subsetsOf);
    return collector;
  });
  return { measures: checksClaims ? [ACCURACY, TWO_WAY] : [ACCURACY], runs, notices: [] };
}

function tables(task: JudgedTask, { rules }: TaskSetup): ResultTable[] {
  const questions = questionsOf(task);
  const labels = labelsOf(rules, questions);
  if (labels.length > MOST_LABELS_IN_A_MATRIX) return [];
  const places = new Map(labels.map((label, place) => [keyOf(label), place]));
  const placeOf = (label: string | null | undefined): number => places.get(keyOf(label)) ?? labels.length;
  const rows = task.runs.flatMap((run) => {
    const counts = countEach(
      questions.map((one) => `${placeOf(one.answers[0])} ${placeOf(labelOf(firstResponse(run, one)?.response))}`),
    );
    return labels.map((label, right) => [
      { run: run.id },
      label,
      ...[...labels, null].map((_, given) => counts.get(`${right} ${given}`) ?? 0),
    ]);
  });
  const columns = [
    RUN_COLUMN,
    column('text', 'Right label', 'Bonne étiquette'),
    ...labels.map((label) => column('count', label)),
    column('count', 'None or other', 'Aucune ou autre'),
  ];
  const note = both(
    'For each right label, how many questions got each label.',
    'Pour chaque bonne étiquette, le nombre de questions qui ont reçu chaque étiquette.',
  );
  return [{ id: 'confusion', title: both('Confusion matrix', 'Matrice de confusion'), note, columns, rows }];
}

export const classification = plainKind({
  id: 'classification',
  title: both('Classification', 'Classification'),
  summary: both(
    'Systems pick one label from a fixed list, such as true or false for a claim, and are scored against the organizers’ labels.',
    'Les systèmes choisissent une étiquette dans une liste fixe, par exemple vrai ou faux pour une affirmation, et sont notés d’après celles des organisateurs.',
  ),
  settings: SETTINGS,
  presets: [
    {
      id: 'claims',
      title: both('Three-way claim checking', 'Vérification d’affirmations, à trois classes'),
      settings: { labels: CLAIM_LABELS },
    },
  ],
  questions: { synonyms: vocabulary({ text: 'claim, affirmation', answers: 'label, gold, gold label, étiquette' }) },
  needsKey: true,
  faultOf({ answers }, rules) {
    const declared = declaredIn(rules);
    const stray = declared.length > 0 && answers.find((label) => placeIn(declared, label) < 0);
    return stray ? { ...CLASSIFICATION_PROBLEMS['unknown-label'](stray, declared), column: 'answers' } : null;
  },
  answer: both('One of the task’s labels, in any case.', 'Une des étiquettes de la tâche, quelle que soit la casse.'),
  run: {
    longestAnswer: MAX_SHORT_ANSWER_LENGTH,
    inspector({ setup: { rules }, questions }) {
      const labels = labelsOf(rules, questions);
      const keys = new Set(labels.map(keyOf));
      // A key need not use every label, so only a declared list can refuse one.
      const severity = declaredIn(rules).length > 0 ? 'error' : 'warning';
      return (answer) =>
        keys.has(keyOf(answer)) ? null : { ...CLASSIFICATION_PROBLEMS['unknown-label'](answer, labels), severity };
    },
  },
  samples: ({ rules }) => [0, 1].map((at) => declaredIn(rules)[at] ?? `label-${at + 1}`),
  assess: (response, { answers }) => ({ right: placeIn(answers, labelOf(response)) >= 0 }),
  score,
  tables,
});
