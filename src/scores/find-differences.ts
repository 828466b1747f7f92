import { isDeepStrictEqual } from 'node:util';
import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { JudgedQuestion } from '../evaluation/judged-task.js';
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { hasMiscountedTotals, miscountedQuestions } from '../judging/counts/record-verdicts.js';
import { valuesOf } from '../kinds/index.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { countedQuestions } from '../questions/questions.store.js';
import { judgeQuestions, withSerials } from './judge-questions.js';
import { serialsOn, type StoredQuestion, storedQuestionsOf } from './judged-questions.store.js';
import { judgedResponsesOn, responseRowsOf } from './judged-responses.store.js';
import { type LiveRun, liveRunsOf } from './live-runs.js';
import { scoreForStorage } from './run-figures.js';
import { figuresOf, scoredRunsOf } from './run-scores.store.js';
import { loadValues } from './run-values.store.js';
import { inGroups, loadValuedTask } from './score-runs.js';
import { changedAmong } from './task-changes.store.js';
import { storedScoresOf } from './task-scores.store.js';

const ROWS_AT_ONCE = 1000;
const QUESTIONS_AT_ONCE = { fewest: 5, most: 50 };
const STEP = { en: 'Judging the questions again', fr: 'Nouveau calcul des verdicts' };

/** What is stored has been through JSON. */
const isStoredAs = (fresh: unknown, stored: unknown): boolean =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(fresh ?? null)), stored ?? null);

const inQuestion = (id: string): Localized => ({ en: `question ${id}`, fr: `question ${id}` });
const inRun = ({ name, team }: LiveRun): Localized => ({
  en: `the scores of ${name} (${team})`,
  fr: `les scores de ${name} (${team})`,
});
const IN_LISTS = { en: 'the list of questions or of runs', fr: 'la liste des questions ou des runs' };
const IN_TOTALS = { en: 'the totals of the judging', fr: 'les totaux du jugement' };
const IN_SUMMARY = { en: 'the measures or the notices', fr: 'les mesures ou les avis' };

/** Judges these questions from the judgments, with all the runs at once. Returns the ids of those that differ. */
async function differingQuestions(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly Question[],
  stored: readonly StoredQuestion[],
  runs: readonly LiveRun[],
): Promise<string[]> {
  const { id: taskId, kind } = ref.task;
  const ids = questions.map(({ id }) => id);
  const runIds = runs.map(({ id }) => id);
  const batch = await judgeQuestions(manager, ref, questions, runs);
  const differing = new Set(await miscountedQuestions(manager, ref, ids, batch.items));

  const serials = new Map((await serialsOn(manager, taskId, ids)).map((row) => [row.question, row.serials]));
  for (const [at, fresh] of withSerials(batch).entries()) {
    const id = ids[at] as string;
    if (!isStoredAs(fresh, { judged: stored[at]?.judged, serials: serials.get(id) })) differing.add(id);
  }
  const storedRows = await judgedResponsesOn(manager, runIds, ids);
  const responses = new Map(storedRows.map((row) => [`${row.run} ${row.question}`, row.responses]));
  for (const { run, question, responses: fresh } of responseRowsOf(batch.task.runs)) {
    if (!isStoredAs(fresh, responses.get(`${run} ${question}`))) differing.add(question);
  }
  const slots = stored.map(({ slot }) => slot);
  const storedValues = await loadValues(manager, runIds, slots);
  for (const { id: run, values } of valuesOf(kind, batch.task, setupOf(ref)).runs) {
    for (const [at, id] of ids.entries()) if (!isStoredAs(values[at], storedValues.get(run)?.[at])) differing.add(id);
  }
  // A label that came during the check is not in the stored rows yet.
  for (const id of await changedAmong(manager, taskId, ids)) differing.delete(id);
  return [...differing];
}

/** Scores the runs from their values. */
async function differingScores(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly StoredQuestion[],
  runs: readonly LiveRun[],
): Promise<Localized[]> {
  const { id: taskId, kind } = ref.task;
  const storedSummary = (await storedScoresOf(manager, taskId))?.summary;
  const differences = new Set<Localized>();
  for (const group of inGroups(kind, runs, questions.length)) {
    const valued = await loadValuedTask(manager, questions, group);
    const { summary, figures } = scoreForStorage(kind, group, valued, setupOf(ref));
    const ids = group.map(({ id }) => id);
    const stored = new Map((await figuresOf(manager, ids)).map((run) => [run.id, run]));
    if (!isStoredAs(summary, storedSummary)) differences.add(IN_SUMMARY);
    for (const [at, run] of group.entries()) {
      if (!isStoredAs(figures[at], stored.get(run.id))) differences.add(inRun(run));
    }
  }
  return [...differences];
}

/** Where a task's stored rows differ from what its questions, responses and judgments give. */
export async function findDifferences(
  manager: EntityManager,
  ref: TaskRef,
  report: ReportProgress,
): Promise<Localized[]> {
  const questions = await countedQuestions(manager, ref.task);
  const runs = await liveRunsOf(manager, ref.task);
  const stored = await storedQuestionsOf(manager, ref.task.id);
  const idOf = ({ question }: JudgedQuestion): string => question.id;
  const storedById = new Map(stored.map((one) => [idOf(one.judged), one]));
  const standings = (all: readonly Pick<LiveRun, 'id' | 'standing'>[]): string[] =>
    all.map(({ id, standing }) => `${id} ${standing}`).sort();
  const hasSameQuestions = stored.length === questions.length && questions.every(({ id }) => storedById.has(id));
  const hasSameRuns = isDeepStrictEqual(standings(runs), standings(await scoredRunsOf(manager, ref.task.id)));
  if (!hasSameQuestions || !hasSameRuns) return [IN_LISTS];

  const { fewest, most } = QUESTIONS_AT_ONCE;
  const size = Math.max(fewest, Math.min(most, Math.floor(ROWS_AT_ONCE / runs.length)));
  const differences: Localized[] = [];
  for (let done = 0; done < questions.length; done += size) {
    report({ step: STEP, done, total: questions.length });
    const some = questions.slice(done, done + size);
    const theirs = some.map(({ id }) => storedById.get(id) as StoredQuestion);
    differences.push(...(await differingQuestions(manager, ref, some, theirs, runs)).map(inQuestion));
  }
  if (await hasMiscountedTotals(manager, ref)) differences.push(IN_TOTALS);
  return [...differences, ...(await differingScores(manager, ref, stored, runs))];
}
