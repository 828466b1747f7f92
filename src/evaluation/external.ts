import { groupBy, meanOf } from './collections.js';
import type { ExternalValue, ValuedTask } from './judged-task.js';
import type { Language } from './language.js';
import type { Question, QuestionType, ScoreUnit } from './model.js';
import type { ExternalMeasure, ExternalRules, TaskRules, TaskSetup } from './rules.js';
import {
  isLenient,
  lazyRunScores,
  type MeasureInfo,
  type QuestionScore,
  type Score,
  type TaskScores,
} from './scores.js';
import { type Subset, tagSubsets } from './subsets.js';

// The organizer's own measures. Their values are inputs, like judgments: Palmares only takes their means.

export const NO_EXTERNAL_RULES: ExternalRules = { measures: [], scorer: false, showOutput: false };

export const MOST_MEASURES = 50;
export const LONGEST_MEASURE_NAME = 100;

export function isMeasureName(name: string): boolean {
  return name !== '' && name.length <= LONGEST_MEASURE_NAME && !/[\p{Cc}\p{Cs}]/u.test(name) && !isLenient(name);
}

/** What a new measure's name starts with, when the task's kind has a measure of the same name. */
export const EXTERNAL_PREFIX = 'external_';

/** The declared name that a table or a program means, in any case. */
export function declaredName(measures: readonly ExternalMeasure[], given: string): string | undefined {
  const named = (wanted: string): string | undefined =>
    measures.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())?.name;
  return named(given) ?? named(EXTERNAL_PREFIX + given);
}

export function hasDistinctNames(measures: readonly Pick<ExternalMeasure, 'name'>[]): boolean {
  return new Set(measures.map(({ name }) => name.toLowerCase())).size === measures.length;
}

const LOWER_IS_BETTER = { en: 'lower is better', fr: 'le plus bas l’emporte' };

/** For the audit log and the list of changed rules. */
export function describeExternal({ external }: TaskRules, language: Language): string | null {
  const described = external?.measures.map(({ name, title, lowerIsBetter }) => {
    const remarks = [title, lowerIsBetter && LOWER_IS_BETTER[language]].filter(Boolean).join(', ');
    return remarks === '' ? name : `${name} (${remarks})`;
  });
  return described?.join(', ') || null;
}

/** In one form, so that the same rules always compare equal. Undefined if they ask for nothing. */
export function plainExternalRules(given: Partial<ExternalRules> | null | undefined): ExternalRules | undefined {
  const { measures = [], scorer = false, showOutput = false } = given ?? {};
  if (measures.length === 0 && !scorer && !showOutput) return undefined;
  const plain = measures.map(({ name, title, lowerIsBetter }) => ({
    name,
    ...(title && { title }),
    ...(lowerIsBetter && { lowerIsBetter }),
  }));
  return { measures: plain, scorer, showOutput };
}

function infoOf({ name, title = name, lowerIsBetter }: ExternalMeasure): MeasureInfo {
  const best = lowerIsBetter ? { en: 'Lower', fr: 'basse' } : { en: 'Higher', fr: 'haute' };
  return {
    name,
    role: 'main',
    external: true,
    title: { en: `${title} (external)`, fr: `${title} (externe)` },
    definition: {
      en: `${title} is the organizers’ own measure, computed outside Palmares. ${best.en} is better. It is the mean of a run’s values by question, or one figure for the whole run, which has no interval. A run that lacks a value has no score.`,
      fr: `${title} est une mesure propre aux organisateurs, calculée hors de Palmares. La valeur la plus ${best.fr} est la meilleure. C’est la moyenne des valeurs d’un run par question, ou un seul chiffre pour tout le run, qui n’a alors pas d’intervalle. Un run auquel il manque une valeur n’a pas de score.`,
    },
    ...(lowerIsBetter && { lowerIsBetter }),
  };
}

interface Questions {
  ids: string[];
  /** `all` comes first. */
  subsets: Subset[];
}

function questionsOf(questions: readonly Question[], types: readonly QuestionType[]): Questions {
  const places = [...questions.keys()];
  const byType = types.map((name) => ({ name, places: places.filter((at) => questions[at]?.type === name) }));
  return {
    ids: questions.map(({ id }) => id),
    subsets: [{ name: 'all', places }, ...byType.filter((one) => one.places.length > 0), ...tagSubsets(questions)],
  };
}

interface Measured {
  scores: Score[];
  byQuestion: () => QuestionScore[];
}

function measured(
  series: { unit: ScoreUnit; measure: string },
  values: readonly ExternalValue[],
  questions: Questions,
): Measured {
  const { ids, subsets } = questions;
  const scoreOf = (subset: string, value: number | null, count: number): Score => ({
    ...series,
    subset,
    value,
    upper: value,
    questions: count,
    judgedShare: null,
    provisional: false,
    external: true,
  });
  const given = new Map(values.flatMap(({ question, value }) => (question === null ? [] : [[question, value]])));
  if (given.size === 0) {
    const figure = values.find(({ isPublic }) => !isPublic)?.value ?? null;
    return { scores: [scoreOf('all', figure, ids.length)], byQuestion: () => [] };
  }

  const column = ids.map((id) => given.get(id));
  const scores = subsets.map(({ name, places }) => {
    const own = places.map((place) => column[place]);
    const counted = own.filter((value) => typeof value === 'number');
    // A mean of fewer questions than its rivals' could not be compared with theirs.
    if (own.includes(undefined)) return scoreOf(name, null, own.length);
    return scoreOf(name, meanOf(counted, Number), counted.length);
  });
  const byQuestion = (): QuestionScore[] =>
    ids.flatMap((question, place) => {
      const value = column[place];
      return typeof value === 'number' ? { ...series, question, value, upper: value } : [];
    });
  return { scores, byQuestion: column.includes(undefined) ? () => [] : byQuestion };
}

/** Adds the external measures to the kind's. One that has the name of the kind's takes its place. */
export function withExternalScores<Scores extends TaskScores>(
  own: Scores,
  task: ValuedTask,
  { rules }: TaskSetup,
  types: readonly QuestionType[],
  unit: ScoreUnit = 'answer',
): Scores {
  const measures = (rules.external?.measures ?? []).map(infoOf);
  if (measures.length === 0) return own;
  const isKept = (measure: string): boolean => measures.every(({ name }) => name !== measure);
  const questions = questionsOf(
    task.questions.map(({ question }) => question),
    types,
  );
  const valuesByRun = new Map(task.runs.map(({ id, external = [] }) => [id, external]));

  const runs = own.runs.map((run) => {
    const values = groupBy(valuesByRun.get(run.id) ?? [], ({ measure }) => measure);
    const added = measures.map(({ name }) => measured({ unit, measure: name }, values.get(name) ?? [], questions));
    const scores = [...run.scores.filter(({ measure }) => isKept(measure)), ...added.flatMap((one) => one.scores)];
    return lazyRunScores(run.id, scores, () => [
      ...run.byQuestion.filter(({ measure }) => isKept(measure)),
      ...added.flatMap((one) => one.byQuestion()),
    ]);
  });
  return { ...own, runs, measures: [...own.measures.filter(({ name }) => isKept(name)), ...measures] };
}
