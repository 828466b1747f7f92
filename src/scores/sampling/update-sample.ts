import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import { groupBy } from '../../evaluation/collections.js';
import { standingsOnlyOnBoard } from '../../evaluation/leaderboard.js';
import { type EstimableSeries, seriesKey } from '../../evaluation/sampling/estimate-run.js';
import { drawsOf, settledDraws } from '../../evaluation/sampling/order.js';
import { outlookOf } from '../../evaluation/sampling/outlook.js';
import { distinctMissing } from '../../evaluation/sampling/summary.js';
import { isLenient } from '../../evaluation/scores.js';
import { unsettledQuestions } from '../../judging/counts/unsettled.js';
import { rangedIn, type SampledRunScores } from '../../kinds/sampled-scores.js';
import type { StoredQuestion } from '../judged-questions.store.js';
import { inGroups, loadValuedTask } from '../score-runs.js';
import { isAside, RunEstimator, type RunToEstimate, type SampledTask } from './run-estimator.js';
import { type Estimate, saveSample } from './samples.store.js';

type Kept = Omit<SampledRunScores, 'scores' | 'byQuestion'> & { estimates: Estimate[]; counts: boolean };

/** Beyond the first unsettled question, only items are looked at: a NIL that awaits a ruling shows in its turn. */
async function unsettledOf(
  manager: EntityManager,
  task: SampledTask,
  draws: readonly string[][],
  runs: readonly RunToEstimate[],
): Promise<Set<string>> {
  const unsettled = new Set(await unsettledQuestions(manager, task.id));
  const judged = new Set(draws.slice(0, settledDraws(draws, unsettled)).flat());
  const questions = task.questions.filter((one) => judged.has(one.judged.question.id));
  for (const group of inGroups(task.kind, runs, questions.length)) {
    for (const id of rangedIn(task.kind, await loadValuedTask(manager, questions, group), task.setup)) {
      unsettled.add(id);
    }
  }
  return unsettled;
}

function kept({ scores, byQuestion, ...run }: SampledRunScores, counts: boolean): Kept {
  const estimates = scores.flatMap(({ unit, measure, subset, sampled }) =>
    sampled ? { unit, measure, subset, sampled } : [],
  );
  return { ...run, estimates, counts };
}

/** The strict measures, each with its entry of every run. The one that ranks the runs is first. */
function seriesOf(runs: readonly Kept[], lead: string | undefined): EstimableSeries[][] {
  const strict = runs.flatMap(({ series }) => series).filter(({ measure }) => !isLenient(measure));
  const isLead = ([first]: EstimableSeries[]): number => Number(first?.measure === lead);
  return [...groupBy(strict, seriesKey).values()].sort((a, b) => isLead(b) - isLead(a));
}

/** Finds the longest settled start of the order, and stores the estimates that it gives. The values must be current. */
export async function updateSample(
  manager: EntityManager,
  ref: TaskRef,
  questions: readonly StoredQuestion[],
  allRuns: readonly RunToEstimate[],
): Promise<void> {
  const { id, kind, rules, sampleSeed: seed } = ref.task;
  if (!rules.sample) return;
  const task = { id, kind, setup: setupOf(ref), questions };
  const runs = allRuns.filter(({ standing }) => !standingsOnlyOnBoard(rules).includes(standing));
  const counting = runs.filter((run) => !isAside(run));
  const asked = questions.map(({ judged }) => judged.question);
  const draws = drawsOf(asked, seed);
  const unsettled = await unsettledOf(manager, task, draws, counting);
  const settled = settledDraws(draws, unsettled);
  const sample = draws.slice(0, settled).flat();
  const isWhole = settled === draws.length;

  const estimator = new RunEstimator(manager, task, sample);
  const estimated: Kept[] = [];
  for (const run of isWhole ? [] : runs) estimated.push(kept(await estimator.of(run), !isAside(run)));
  const counted = estimated.filter(({ counts }) => counts);
  const withoutModel = counted.filter((run) => run.withoutModel).length;
  const summary = {
    questions: sample.length,
    total: questions.length,
    model: rules.sample.model,
    seed,
    withoutModel,
    missing: distinctMissing(estimated),
  };
  const byRun = Object.fromEntries(estimated.map((run) => [run.id, run.estimates]));
  const order = draws.flat();
  await saveSample(manager, id, isWhole ? null : { summary, runs: byRun }, {
    ...outlookOf(draws, settled, seriesOf(counted, rules.measure)),
    order,
    unsettled: order.filter((question) => unsettled.has(question)),
    labelled: Math.min(questions.length, ...counted.map(({ labelled }) => labelled)),
    withoutModel,
  });
}
