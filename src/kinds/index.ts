import { NO_RELIABILITY, type Reliability } from '../evaluation/analysis/reliability.js';
import { compareCodePoints } from '../evaluation/collections.js';
import { withExternalScores } from '../evaluation/external.js';
import { type JudgedTask, valuedBy, type ValuedTask, withoutLaterRuns } from '../evaluation/judged-task.js';
import type { ScoreUnit, Unit } from '../evaluation/model.js';
import type { ResultLayout } from '../evaluation/result-layout.js';
import type { ResultTable } from '../evaluation/result-table.js';
import { type Judging, KIND_IDS, type KindId, type TaskRules, type TaskSetup } from '../evaluation/rules.js';
import { merit, rankedBy, type RunScores, type ScoringInput, type TaskScores } from '../evaluation/scores.js';
import { classification } from './classification/index.js';
import { decomposed } from './decomposed/index.js';
import { external } from './external/index.js';
import type { ItemForm } from './item-type.js';
import type { TaskKind } from './kind.js';
import { longform } from './longform/index.js';
import { pairwise } from './pairwise/index.js';
import { probes } from './probes/index.js';
import { qa } from './qa/index.js';
import { rating } from './rating/index.js';
import { retrieval } from './retrieval/index.js';
import { text } from './text/index.js';

export type { TaskKind } from './kind.js';

const KINDS: Record<KindId, TaskKind> = {
  qa,
  pairwise,
  decomposed,
  probes,
  text,
  classification,
  longform,
  rating,
  retrieval,
  external,
};

/** Users' input is checked against `KIND_IDS` where it is read, so an unknown id here is a fault of the program. */
export function kindOf(id: string): TaskKind {
  const known = KIND_IDS.find((kindId) => kindId === id);
  if (!known) throw new Error(`Unknown kind of task "${id}". The kinds are: ${KIND_IDS.join(', ')}.`);
  return KINDS[known];
}

/** How people judge a task; 'none' when nobody does. The API's replies and stored publications have this field. */
export function judgingOf({ kind: id, rules }: { kind: string; rules: TaskRules }): Judging {
  const { itemType } = kindOf(id);
  return itemType?.isAsked(rules) ? itemType.form.judging : 'none';
}

export const hasJudges = (task: { kind: string; rules: TaskRules }): boolean => judgingOf(task) !== 'none';

/** The forms of all the kinds. The API describes each. */
export const ITEM_FORMS: readonly ItemForm[] = [
  ...new Set(Object.values(KINDS).flatMap(({ itemType }) => itemType?.form ?? [])),
];

/** Of live scores, or of those that a publication stored. */
export function layoutOf(
  scored: Pick<TaskRules, 'credit'> & { kind: string; judging: Judging; units: ScoreUnit[] },
): ResultLayout {
  const { results, tables, itemType } = kindOf(scored.kind);
  const isJudged = scored.judging !== 'none';
  return {
    ...results.layout({ ...scored, units: scored.units.filter((unit) => unit !== 'document') }),
    hasTables: tables !== undefined,
    hasReliability: results.reliability !== undefined && isJudged,
    disputable: isJudged && itemType?.isDisputable === true,
  };
}

export type KindScores = TaskScores & { judging: Judging; layout: ResultLayout };

export function valuesOf(id: string, task: JudgedTask, setup: TaskSetup): ValuedTask {
  const kind = kindOf(id);
  return valuedBy(task, (responses, question) => kind.valueOf(responses, question, setup));
}

export function scoredUnitsOf(kind: string, { units }: TaskRules): ScoreUnit[] {
  const { scoreUnit } = kindOf(kind);
  return scoreUnit ? [scoreUnit] : units;
}

export function scoresOf(kind: string, task: ValuedTask, setup: TaskSetup): KindScores {
  const { rules } = setup;
  const ofKind = kindOf(kind).score(task, setup);
  const { types } = kindOf(kind).results.layout({ ...rules, ...ofKind });
  const own = withExternalScores(ofKind, task, setup, types, scoredUnitsOf(kind, rules)[0]);
  const scores = { ...own, measures: rankedBy(own.measures, rules.measure), judging: judgingOf({ kind, rules }) };
  return { ...scores, layout: layoutOf({ ...rules, ...scores, kind }) };
}

export async function reliabilityOf(
  kind: string,
  input: ScoringInput,
  teams: ReadonlyMap<string, string>,
): Promise<Reliability> {
  return (await kindOf(kind).results.reliability?.([input], teams)) ?? NO_RELIABILITY;
}

export function hasUnits(kind: TaskKind, units: readonly Unit[]): boolean {
  return units.every((unit) => kind.defaultRules(true).units.includes(unit));
}

/** A question's column of this name gives a path in the task's zip of images. */
export const IMAGE_COLUMN = 'image';
export const takesImages = ({ question }: TaskKind): boolean => IMAGE_COLUMN in question.shape;

/** Runs go by score and then by id: the order of their names could give an anonymous team away. */
export function tablesOf(id: string, whole: ValuedTask, setup: TaskSetup): ResultTable[] {
  const kind = kindOf(id);
  const task = withoutLaterRuns(whole);
  if (!kind.tables) return [];
  const scored = kind.score(task, setup);
  const chosen = scored.measures.find(({ name }) => name === setup.rules.measure);
  const leadOf = ({ scores }: RunScores): number =>
    merit(chosen, scores.find(({ measure }) => !chosen || measure === chosen.name)?.value) ?? 0;
  const leads = new Map(scored.runs.map((run) => [run.id, leadOf(run)]));
  const runs = task.runs.toSorted(
    (a, b) => (leads.get(b.id) ?? 0) - (leads.get(a.id) ?? 0) || compareCodePoints(a.id, b.id),
  );
  return kind.tables({ ...task, runs }, setup).filter(({ rows }) => rows.length > 0 && runs.length > 0);
}
