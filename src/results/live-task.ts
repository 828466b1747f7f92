import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import type { ValuedTask } from '../evaluation/judged-task.js';
import { standingsOnlyOnBoard } from '../evaluation/leaderboard.js';
import type { Standing } from '../evaluation/ranking.js';
import type { ResultLayout } from '../evaluation/result-layout.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { QuestionScore, RunScores, Score } from '../evaluation/scores.js';
import { kindOf, scoredUnitsOf, scoresOf } from '../kinds/index.js';
import { rows } from '../platform/database/sql.js';
import type { Run } from '../runs/run.entity.js';
import { runsWithIds } from '../runs/runs.service.js';
import { serialsOn, type StoredQuestion, storedQuestionsOf } from '../scores/judged-questions.store.js';
import { judgedResponsesOn } from '../scores/judged-responses.store.js';
import { publicScoresOf, runScoresOf } from '../scores/run-scores.store.js';
import { RunEstimator } from '../scores/sampling/run-estimator.js';
import { sampledQuestionsOf, storedEstimatesOf, withEstimates } from '../scores/sampling/samples.store.js';
import { loadValuedTask } from '../scores/score-runs.js';
import { type ScoreState, storedScoresOf } from '../scores/task-scores.store.js';
import { Detail, type RunSource } from './detail.js';
import { modelUseOf } from './model-use.js';
import { ruleChangesOf } from './rule-changes.service.js';
import type { Ranking, RunResults } from './task-results.js';

function resultsOf(run: Run, { standing, scores }: { standing: Standing; scores: Score[] }): RunResults {
  const { id, name, teamId, standingReason, uploadReason } = run;
  const identity = { id, name, teamId, team: run.team.name, baseline: standing === 'baseline', pseudonym: null };
  return { ...identity, standing, standingReason, uploadedByOrganizer: uploadReason !== null, uploadReason, scores };
}

function withdrawnOf(manager: EntityManager, taskId: string): Promise<Ranking['withdrawn']> {
  const sql =
    'SELECT id, withdrawn AS reason FROM questions WHERE task_id = $1 AND withdrawn IS NOT NULL ORDER BY position';
  return rows(manager, sql, [taskId]);
}

const NEVER_SCORED: ScoreState = {
  id: '',
  basis: '',
  version: 0,
  scoresVersion: 0,
  summaryVersion: 0,
  updates: 0,
  complete: false,
};

/** A task's stored scores. Its methods read on, so it is of use only while `Scores` keeps the rows still. */
export class LiveTask {
  private questions?: Promise<StoredQuestion[]>;
  private allScores?: Promise<RunScores[]>;
  private estimator?: RunEstimator;

  private constructor(
    readonly manager: EntityManager,
    readonly taskId: string,
    readonly state: ScoreState,
    readonly setup: TaskSetup,
    readonly layout: ResultLayout,
    readonly ranking: Ranking,
  ) {}

  /** Reads the ranking alone. A task that has not been scored yet has its measures, and no run. */
  static async load(manager: EntityManager, scope: TaskRef & Pick<TaskScope, 'timeline'>): Promise<LiveTask> {
    const { task, timeline } = scope;
    const stored = await storedScoresOf(manager, task.id);
    const setup = stored?.setup ?? setupOf(scope);
    const {
      layout,
      openTags = [],
      ...summary
    } = stored?.summary ?? scoresOf(task.kind, { questions: [], runs: [] }, setup);
    const scored = stored?.summary ? await runScoresOf(manager, task.id, standingsOnlyOnBoard(task.rules)) : [];
    const estimates = setup.rules.sample ? await storedEstimatesOf(manager, task.id) : null;
    const scoresById = new Map(scored.map((run) => [run.id, estimates ? withEstimates(run, estimates) : run]));
    const runs = await runsWithIds(manager, [...scoresById.keys()]);
    return new LiveTask(manager, task.id, stored ?? NEVER_SCORED, setup, layout, {
      id: task.slug,
      title: task.title,
      rehearsal: task.rehearsal,
      kind: task.kind,
      openTags,
      units: scoredUnitsOf(task.kind, setup.rules),
      credit: setup.rules.credit,
      ...summary,
      runs: runs.map((run) => resultsOf(run, scoresById.get(run.id) as (typeof scored)[number])),
      withdrawn: timeline.questionsReleased ? await withdrawnOf(manager, task.id) : [],
      ruleChanges: await ruleChangesOf(manager, task),
      ...(estimates && { sample: estimates.summary }),
      modelUse: await modelUseOf(manager, scope),
    });
  }

  /** Changes with any verdict, judgment or score. */
  get version(): string {
    return `${this.state.id} ${this.state.version}`;
  }

  async detail(): Promise<Detail> {
    const { manager, taskId } = this;
    const source: RunSource = {
      responsesOn: (runIds, questionIds) => judgedResponsesOn(manager, runIds, questionIds),
      byQuestion: (runId) => this.byQuestion(runId),
    };
    return new Detail(
      this.setup,
      (await this.storedQuestions()).map(({ judged }) => judged),
      this.ranking.runs.map(({ id, standing }) => ({ id, later: standing === 'later', source })),
      { manager, taskId, serialsOn: (questionIds) => serialsOn(manager, taskId, questionIds) },
    );
  }

  /** A team's later runs, with no more of their scores than a leaderboard would show. */
  async laterRunsOf(teamId: string | null): Promise<RunResults[]> {
    const runs = this.ranking.runs.filter((run) => run.standing === 'later' && run.teamId === teamId);
    const ids = runs.map(({ id }) => id);
    const scores = await publicScoresOf(this.manager, ids);
    return runs.map((run) => ({ ...run, scores: scores.get(run.id) ?? [] }));
  }

  async values(runs: readonly RunResults[] = this.ranking.runs): Promise<ValuedTask> {
    return loadValuedTask(this.manager, await this.storedQuestions(), runs);
  }

  private storedQuestions(): Promise<StoredQuestion[]> {
    return (this.questions ??= storedQuestionsOf(this.manager, this.taskId));
  }

  /** Where its scores are estimates, they also say what those are made of. */
  private async byQuestion(runId: string): Promise<QuestionScore[]> {
    const { kind, runs, sample } = this.ranking;
    const run = sample && runs.find(({ id }) => id === runId);
    if (!run) return (await this.scoresWith(runId)).find(({ id }) => id === runId)?.byQuestion ?? [];
    const task = { id: this.taskId, kind, setup: this.setup, questions: await this.storedQuestions() };
    this.estimator ??= new RunEstimator(this.manager, task, await sampledQuestionsOf(this.manager, task.id));
    return (await this.estimator.of(run)).byQuestion;
  }

  /** Scores one run from its values, with the others if its score depends on them. */
  private scoresWith(runId: string): Promise<RunScores[]> {
    const { kind, runs } = this.ranking;
    const score = async (some: RunResults[]): Promise<RunScores[]> =>
      scoresOf(kind, await this.values(some), this.setup).runs;
    if (kindOf(kind).comparesRuns) return (this.allScores ??= score(runs));
    return score(runs.filter(({ id }) => id === runId));
  }
}
