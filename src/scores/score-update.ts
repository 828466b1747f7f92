import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EntityManager } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { setupOf, Task, type TaskRef } from '../campaigns/task.entity.js';
import { sum } from '../evaluation/collections.js';
import type { JudgedTask } from '../evaluation/judged-task.js';
import type { RunStanding } from '../evaluation/ranking.js';
import { recordVerdicts } from '../judging/counts/record-verdicts.js';
import { hasJudges, kindOf, valuesOf } from '../kinds/index.js';
import { oneRow } from '../platform/database/sql.js';
import { questionsOf } from '../questions/questions.store.js';
import { judgeQuestions, withSerials } from './judge-questions.js';
import * as questionStore from './judged-questions.store.js';
import { dropResponses, saveResponses } from './judged-responses.store.js';
import { type LiveRun, liveRunsOf } from './live-runs.js';
import { scoreForStorage } from './run-figures.js';
import { dropRuns, saveRuns, saveRunScores, type ScoredRun, scoredRunsOf } from './run-scores.store.js';
import { saveValues } from './run-values.store.js';
import { judgeUnderModel } from './sampling/judge-under-model.js';
import { updateSample } from './sampling/update-sample.js';
import { inGroups, loadValuedTask } from './score-runs.js';
import { SCORING_CODE } from './scoring-code.js';
import * as changes from './task-changes.store.js';
import * as stateStore from './task-scores.store.js';

/** A step takes as many questions as have about this many responses, within these bounds. */
const RESPONSES_A_STEP = 3000;
const FEWEST_QUESTIONS_A_STEP = 5;
/** Their judgments are loaded too, however few responses they have. */
const MOST_JUDGED_QUESTIONS_A_STEP = 50;

/** Scoring reads all the questions first, so it gets longer before the transaction ends. */
const SCORING_MILLISECONDS = 2000;

/** All that a question is judged with, beside its own key, responses and judgments. */
function basisOf(ref: TaskRef): string {
  const { kind, judgingDepth, judgesLaterRuns } = ref.task;
  const setup = setupOf(ref);
  // A leaderboard's terms move no score, and its thousands of runs must not be judged again for them.
  const rules = { ...setup.rules, leaderboard: undefined, series: undefined };
  const parts = [SCORING_CODE, kind, { ...setup, rules }, judgingDepth, judgesLaterRuns];
  return createHash('sha256').update(JSON.stringify(parts)).digest('base64url');
}

/** A trial is judged as an official run is, so a team can swap them at no cost. */
const judgedAs = (standing?: RunStanding): RunStanding | undefined => (standing === 'trial' ? 'official' : standing);

const rowOf = ({ standing, nextSlot, outdated }: ScoredRun): string => `${standing} ${nextSlot} ${outdated}`;

/**
 * One transaction's part in bringing a task's stored rows up to date. It takes short steps, and whatever is left is in
 * the database, so that any process can go on with it.
 */
export class ScoreUpdate {
  private runs: (ScoredRun & LiveRun)[] = [];
  /** By run, its row as it was last read or written. */
  private stored = new Map<string, string>();
  private questionCount = 0;

  private constructor(
    private readonly manager: EntityManager,
    private readonly ref: TaskRef,
    private readonly state: stateStore.ScoreState,
  ) {}

  /**
   * Takes in the changes whose serial is at most `upTo`, until they are done or `milliseconds` have passed. Returns
   * whether they are done. The transaction must read one snapshot, or hold the task's write lock.
   */
  static async advance(manager: EntityManager, taskId: string, upTo: number, milliseconds: number): Promise<boolean> {
    const deadline = performance.now() + milliseconds;
    await stateStore.deleteScoresOfOtherCode(manager, taskId);
    const state = await stateStore.lockScoreState(manager, taskId);
    if (!state) return true;
    const revalued = await changes.takeTaskChanges(manager, taskId);
    const task = await manager.findOneByOrFail(Task, { id: taskId });
    const campaign = await manager.findOneByOrFail(Campaign, { id: task.campaignId });

    const update = new ScoreUpdate(manager, { campaign, task }, state);
    await update.followTask();
    update.outdateRuns(revalued);
    state.complete = false;
    do {
      const hasWorked = (await update.judgeNewRuns()) || (await update.judgeChangedQuestions(upTo));
      state.complete = !hasWorked;
    } while (!state.complete && performance.now() < deadline);
    state.complete &&= await update.scoreOutdatedRuns(Math.max(deadline, performance.now() + SCORING_MILLISECONDS));
    await update.saveChangedRuns();
    await stateStore.saveScoreState(manager, taskId, state);
    return state.complete;
  }

  private get taskId(): string {
    return this.ref.task.id;
  }

  private get isJudgedByPeople(): boolean {
    return hasJudges(this.ref.task);
  }

  /** Compares the rules and the runs with those that the rows were made from. */
  private async followTask(): Promise<void> {
    const { manager, taskId, state } = this;
    const live = await liveRunsOf(manager, this.ref.task);
    const known = new Map((await scoredRunsOf(manager, taskId)).map((run) => [run.id, run]));
    this.stored = new Map([...known].map(([id, run]) => [id, rowOf(run)]));
    const isKnown = ({ id, standing }: LiveRun): boolean => judgedAs(known.get(id)?.standing) === judgedAs(standing);
    this.runs = live.map((run) =>
      isKnown(run) ? { ...(known.get(run.id) as ScoredRun), ...run } : { ...run, nextSlot: 0, outdated: true },
    );
    const counted = 'SELECT count(*) AS count FROM questions WHERE task_id = $1';
    this.questionCount = (await oneRow<{ count: number }>(manager, counted, [taskId])).count;

    const kept = new Set(live.filter(isKnown).map(({ id }) => id));
    const gone = [...known.keys()].filter((id) => !kept.has(id));
    const basis = basisOf(this.ref);
    const hasSameRuns = gone.length === 0 && live.every(({ id, standing }) => known.get(id)?.standing === standing);
    if (basis === state.basis && hasSameRuns) return;

    this.noteChange();
    if (gone.length > 0) await dropRuns(manager, gone);
    for (const id of gone) this.stored.delete(id);
    // What a run added to the pool, and revealed about a question, cannot be taken back without the other runs.
    const takesBack = gone.length > 0 && this.isJudgedByPeople;
    if (basis !== state.basis || takesBack) {
      await changes.markAllQuestions(manager, taskId);
      for (const run of this.runs) run.nextSlot = null;
      this.outdateAllRuns();
      state.basis = basis;
    }
    await this.saveChangedRuns();
  }

  private async saveChangedRuns(): Promise<void> {
    const changed = this.runs.filter((run) => rowOf(run) !== this.stored.get(run.id));
    await saveRuns(this.manager, this.taskId, changed);
    for (const run of changed) this.stored.set(run.id, rowOf(run));
  }

  /** Judges the next questions for the new runs alone. Returns false if no run is new. */
  private async judgeNewRuns(): Promise<boolean> {
    const { manager, taskId } = this;
    const firstSlot = Math.min(...this.runs.map(({ nextSlot }) => nextSlot ?? Infinity));
    const runs = this.runs.filter(({ nextSlot }) => nextSlot === firstSlot);
    if (runs.length === 0) return false;

    const stored = await questionStore.storedQuestionsFrom(manager, taskId, firstSlot, this.questionsAStep(runs));
    const last = stored.at(-1);
    for (const run of runs) run.nextSlot = last ? last.slot + 1 : null;
    if (!last) return true;

    const before = stored.map(({ judged }) => judged);
    const questions = before.map(({ question }) => question);
    const ids = questions.map(({ id }) => id);
    const { task, items } = await judgeQuestions(manager, this.ref, questions, runs, before);
    // The new runs must not be judged by a label that the others do not have yet.
    await changes.bringForward(manager, taskId, ids);
    const revised = task.questions.filter((judged, at) => JSON.stringify(judged) !== JSON.stringify(before[at]));
    await questionStore.reviseQuestions(manager, taskId, revised);
    if (revised.length > 0) this.outdateAllRuns();
    const slots = stored.map(({ slot }) => slot);
    await this.saveJudgedRuns(task, slots);
    await recordVerdicts(manager, this.ref, ids, items, { complete: false });
    return true;
  }

  /** Judges a few of the questions that changed, for all the runs. Returns false if there is none. */
  private async judgeChangedQuestions(upTo: number): Promise<boolean> {
    const { manager, taskId, runs } = this;
    const ids = await changes.takeChangedQuestions(manager, taskId, upTo, this.questionsAStep(runs));
    if (ids.length === 0) return false;
    this.state.version += 1;

    const questions = (await questionsOf(manager, this.ref.task, ids)).filter(({ withdrawn }) => withdrawn === null);
    const counted = new Set(questions.map(({ id }) => id));
    const gone = ids.filter((id) => !counted.has(id));
    if (gone.length > 0 && (await questionStore.dropQuestions(manager, taskId, gone))) {
      const runIds = runs.map(({ id }) => id);
      await dropResponses(manager, runIds, gone);
      this.outdateAllRuns();
    }

    const batch = await judgeQuestions(manager, this.ref, questions, runs);
    const saved = await questionStore.saveQuestions(manager, taskId, withSerials(batch));
    if (saved.some(({ changed }) => changed)) this.outdateAllRuns();
    const slotOf = new Map(saved.map(({ question, slot }) => [question, slot]));
    const slots = questions.map(({ id }) => slotOf.get(id) as number);
    await this.saveJudgedRuns(batch.task, slots);
    await recordVerdicts(manager, this.ref, ids, batch.items, { complete: true });
    return true;
  }

  private async saveJudgedRuns(task: JudgedTask, slots: readonly number[]): Promise<void> {
    if (await saveResponses(this.manager, task.runs)) this.noteChange();
    if (await judgeUnderModel(this.manager, this.ref, task)) this.noteChange();
    const { runs } = valuesOf(this.ref.task.kind, task, setupOf(this.ref));
    const changed = new Set(await saveValues(this.manager, slots, runs));
    if (changed.size > 0) this.noteChange();
    for (const run of this.runs) run.outdated ||= changed.has(run.id);
  }

  /** Returns false if it stopped at the deadline, with runs left. */
  private async scoreOutdatedRuns(deadline: number): Promise<boolean> {
    const { manager, taskId, state } = this;
    if (state.summaryVersion === state.scoresVersion) return true;
    const { kind } = this.ref.task;
    const setup = setupOf(this.ref);
    const questions = await questionStore.storedQuestionsOf(manager, taskId);
    const outdated = this.runs.filter((run) => run.outdated || kindOf(kind).comparesRuns);
    const groups = inGroups(kind, outdated, questions.length);
    let valued = await loadValuedTask(manager, questions, groups[0] ?? []);
    for (const [place, group] of groups.entries()) {
      if (place > 0 && performance.now() > deadline) return false;
      const following = groups[place + 1];
      // The database reads the next group while this one is scored.
      const [next, { summary, figures }] = await Promise.all([
        following && loadValuedTask(manager, questions, following),
        nextTurn().then(() => scoreForStorage(kind, group, valued, setup)),
      ]);
      valued = next ?? valued;
      await saveRunScores(manager, figures, state.scoresVersion);
      if (place === 0) await stateStore.saveSummary(manager, taskId, setup, summary);
      for (const run of group) run.outdated = false;
    }
    await updateSample(manager, this.ref, questions, this.runs);
    state.summaryVersion = state.scoresVersion;
    return true;
  }

  private noteChange(): void {
    this.state.version += 1;
    this.state.scoresVersion += 1;
  }

  private outdateRuns(ids: ReadonlySet<string>): void {
    if (ids.size > 0) this.noteChange();
    for (const run of this.runs) run.outdated ||= ids.has(run.id);
  }

  private outdateAllRuns(): void {
    this.noteChange();
    for (const run of this.runs) run.outdated = true;
  }

  private questionsAStep(runs: readonly LiveRun[]): number {
    const responses = sum(runs, (run) => Math.max(run.responses, this.questionCount));
    const fitting = Math.ceil((RESPONSES_A_STEP * this.questionCount) / Math.max(1, responses));
    const most = this.isJudgedByPeople ? MOST_JUDGED_QUESTIONS_A_STEP : RESPONSES_A_STEP;
    return Math.max(FEWEST_QUESTIONS_A_STEP, Math.min(most, fitting));
  }
}
