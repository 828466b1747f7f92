import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { Campaign } from '../../campaigns/campaign.entity.js';
import { Task, type TaskRef } from '../../campaigns/task.entity.js';
import { countEach } from '../../evaluation/collections.js';
import { boardEntries } from '../../evaluation/leaderboard.js';
import type { Score } from '../../evaluation/scores.js';
import { hasPrivatePart } from '../../evaluation/split.js';
import type { Interval } from '../../evaluation/statistics/bootstrap.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { samplesOf } from '../../evaluation/statistics/samples.js';
import { scoresOf } from '../../kinds/index.js';
import { iso } from '../../platform/http/schemas.js';
import { found } from '../../platform/refusal.js';
import { Thread } from '../../platform/thread.js';
import { type StoredQuestion, storedQuestionsOf } from '../../scores/judged-questions.store.js';
import { inGroups, loadValuedTask } from '../../scores/score-runs.js';
import { Scores } from '../../scores/scores.service.js';
import { storedScoresOf } from '../../scores/task-scores.store.js';
import { analysisSince, storeAnalysis } from '../analysis/analyses.store.js';
import type { Operations } from '../analysis/statistics.worker.js';
import { type BoardSource, storedSource } from './board-source.js';
import type { ScoredBoardRun } from './board.store.js';
import { columnsFor, inColumns } from './columns.js';
import { gradedSource } from './graded-board.js';
import type { Board, BoardColumn } from './leaderboard.dto.js';

/** More lines than this cannot be told apart on a chart. */
const TEAMS_WITH_HISTORY = 8;

/** By `versionOf` each run. An upload then costs one interval, and not one for each row. */
type Intervals = Record<string, Interval | null>;

const versionOf = ({ id, scoresVersion }: ScoredBoardRun): string => `${id} ${scoresVersion}`;

export function emptyBoard({ campaign, task }: TaskRef): Board {
  return {
    campaignTitle: campaign.title,
    title: task.title,
    rules: found(task.rules.leaderboard),
    grader: task.rules.leaderboard?.grader,
    open: true,
    updating: false,
    hasPrivateQuestions: false,
    columns: [],
    rows: [],
    history: [],
  };
}

interface Reading extends TaskRef {
  manager: EntityManager;
  questions: StoredQuestion[];
  source: BoardSource;
}

/** By run. Where a model grades the board, no other row holds them. */
export type GradedScores = Record<string, Score[]>;

/** Makes a task's leaderboard from the stored scores, and stores it. Every figure comes from the public questions. */
@Injectable()
export class BoardBuilder implements OnModuleDestroy {
  private readonly thread = new Thread<Operations>(new URL('../analysis/statistics.worker.js', import.meta.url), {
    maxYoungGenerationSizeMb: 8,
  });

  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
  ) {}

  onModuleDestroy(): Promise<void> {
    return this.thread.stop();
  }

  build(taskId: string): Promise<void> {
    return this.scores.read([taskId], async (manager) => {
      const task = found(await manager.findOneBy(Task, { id: taskId }));
      const campaign = await manager.findOneByOrFail(Campaign, { id: task.campaignId });
      const { id, updates } = found(await storedScoresOf(manager, taskId));
      const questions = await storedQuestionsOf(manager, taskId);
      const ref = { campaign, task };
      const grader = task.rules.leaderboard?.grader;
      const source = await (grader ? gradedSource(manager, ref, grader) : storedSource(manager, ref, questions));
      const { board, intervals } = await this.boardOf({ ...ref, manager, questions, source });
      if (grader) {
        const scores: GradedScores = Object.fromEntries(await source.scoresOf(source.runs.map((run) => run.id)));
        await storeAnalysis(this.dataSource.manager, id, 'leaderboard-graded', updates, scores);
      }
      await storeAnalysis(this.dataSource.manager, id, 'leaderboard-intervals', updates, intervals);
      await storeAnalysis(this.dataSource.manager, id, 'leaderboard', updates, board);
    });
  }

  private async boardOf(reading: Reading): Promise<{ board: Board; intervals: Intervals }> {
    const { manager, task, questions, source } = reading;
    const rules = found(task.rules.leaderboard);
    const { measures } = scoresOf(task.kind, await source.valuesOf([]), source.setup);
    const { runs } = source;
    const latest = runs.at(-1)?.id;
    const sample = (latest && (await source.scoresOf([latest])).get(latest)) || [];
    const columns = columnsFor(sample, measures, task.rules);

    const entries = boardEntries(runs, rules.show, columns[0]?.lowerIsBetter);
    const shown = entries.map(({ run }) => run);
    const ids = shown.map(({ id }) => id);
    const scores = await source.scoresOf(ids);
    const intervals = await this.intervalsOf(reading, shown, columns[0]);
    const counts = countEach(runs.map(({ teamId }) => teamId));
    const rows = entries.map(({ run, rank }) => ({
      rank,
      team: run.team,
      run: run.name,
      baseline: rank === null,
      receivedAt: iso(run.receivedAt),
      runs: rank === null ? 1 : (counts.get(run.teamId) ?? 0),
      ...inColumns(scores.get(run.id) ?? [], columns),
      interval: intervals[versionOf(run)] ?? null,
    }));
    const leaders = entries.filter(({ rank }) => rank !== null).slice(0, TEAMS_WITH_HISTORY);
    const history = leaders.map(({ run, history: earlier }) => ({
      team: run.team,
      points: earlier.map(({ receivedAt, lead }) => ({ at: iso(receivedAt), value: lead })),
    }));
    // A split that is only in the organizer's reference data shows in a run's external values.
    const witnesses = source.setup.rules.external ? runs.slice(-1) : [];
    const hasPrivateQuestions = hasPrivatePart(await loadValuedTask(manager, questions, witnesses));
    return { board: { ...emptyBoard(reading), hasPrivateQuestions, columns, rows, history }, intervals };
  }

  private async intervalsOf(reading: Reading, runs: ScoredBoardRun[], lead?: BoardColumn): Promise<Intervals> {
    const { manager, task, questions, source } = reading;
    const known = (await analysisSince<Intervals>(manager, task.id, 'leaderboard-intervals', 0))?.result ?? {};
    const missing = runs.filter((run) => !(versionOf(run) in known));
    for (const group of missing.length > 0 ? inGroups(task.kind, missing, questions.length) : []) {
      const valued = await source.valuesOf(group);
      const sampled = scoresOf(task.kind, valued, source.setup).runs.map(({ id, byQuestion }) => ({
        id,
        ranked: false,
        byQuestion: byQuestion.filter(({ unit, measure }) => unit === lead?.unit && measure === lead.measure),
      }));
      const asked = valued.questions.map(({ question }) => question);
      const { tables } = await this.thread.call('significanceOf', samplesOf(asked, sampled), DEFAULT_SAMPLING, []);
      for (const run of group)
        known[versionOf(run)] = tables[0]?.runs.find(({ id }) => id === run.id)?.interval ?? null;
    }
    return Object.fromEntries(runs.map(versionOf).map((version) => [version, known[version] ?? null]));
  }
}
