import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../../campaigns/campaign.entity.js';
import { organizes, type TaskScope } from '../../campaigns/scope.js';
import { Task, type TaskRef } from '../../campaigns/task.entity.js';
import { timelineOf } from '../../campaigns/timeline.js';
import { isUnfinished } from '../../campaigns/unfinished.js';
import { hasLiveBoard } from '../../evaluation/leaderboard.js';
import type { Score } from '../../evaluation/scores.js';
import { InBackground } from '../../platform/background/in-background.js';
import { databaseNow } from '../../platform/database/sql.js';
import { JsonReply } from '../../platform/http/json-reply.js';
import { logFailure } from '../../platform/logger.js';
import { found, notFound, Refusal } from '../../platform/refusal.js';
import { comesLater } from '../../runs/outside-quota.js';
import { uploadsLeft } from '../../runs/upload-limits.js';
import { publicScoresOf } from '../../scores/run-scores.store.js';
import { Scores } from '../../scores/scores.service.js';
import { storedScoresOf } from '../../scores/task-scores.store.js';
import { analysisSince } from '../analysis/analyses.store.js';
import { latestTerms } from '../publications.store.js';
import { BoardBuilder, emptyBoard, type GradedScores } from './board-builder.service.js';
import { boardRunsOfTeam, storedBoardOf } from './board.store.js';
import { inColumns } from './columns.js';
import type { Board, OwnBoard } from './leaderboard.dto.js';

const BRIEF_WAIT_MILLISECONDS = 1000;

const asReply = (text: string): JsonReply => new JsonReply(Buffer.from(text));

function noLeaderboard({ slug }: Task): Refusal {
  return new Refusal(404, 'no-leaderboard', {
    en: `Task "${slug}" has no leaderboard.`,
    fr: `La tâche « ${slug} » n’a pas de classement en direct.`,
  });
}

/** Decides who sees a leaderboard. All its readers get the same one, which is made once for each change. */
@Injectable()
export class Leaderboards {
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
    private readonly builder: BoardBuilder,
  ) {}

  async forMember(scope: TaskScope, wait: boolean): Promise<JsonReply | Board> {
    const { task, now } = scope;
    if (!task.rules.leaderboard) throw noLeaderboard(task);
    if (await this.isOpen(task, now)) return asReply(await this.textOf(scope, wait));
    if (!organizes(scope)) return { ...emptyBoard(scope), open: false };
    return { ...(JSON.parse(await this.textOf(scope, wait)) as Board), open: false };
  }

  /** A board that is not public does not exist here. A rehearsal's never is. */
  async forPublic(campaignSlug: string, slug: string, wait: boolean): Promise<JsonReply | Board> {
    const { manager } = this.dataSource;
    if (isUnfinished(campaignSlug)) throw notFound();
    const campaign = found(await manager.findOneBy(Campaign, { slug: campaignSlug }));
    const task = found(await manager.findOneBy(Task, { campaignId: campaign.id, slug, rehearsal: false }));
    const now = await databaseNow(manager);
    if (task.rules.leaderboard?.audience !== 'public' || timelineOf(task, now).phase === 'draft') throw notFound();
    if (await this.isOpen(task, now)) return asReply(await this.textOf({ campaign, task }, wait));
    return { ...emptyBoard({ campaign, task }), open: false };
  }

  async ofTeam(scope: TaskScope, wait: boolean): Promise<OwnBoard> {
    const { manager } = this.dataSource;
    const { task, timeline, now } = scope;
    const team = found(scope.team);
    const isLater = comesLater(task, team.id, now);
    const mayChoose = hasLiveBoard(task.rules) && timeline.phase === 'open';
    const left = isLater || mayChoose ? await uploadsLeft(manager, scope, team.id, isLater) : null;
    if (!task.rules.leaderboard || !(await this.isOpen(task, now))) {
      return { left, mayChoose, updating: false, columns: [], runs: [] };
    }
    // Before the board, which then has all of them.
    const runs = await boardRunsOfTeam(manager, task, team.id);
    const { columns, updating, grader } = JSON.parse(await this.textOf(scope, wait)) as Board;
    const ids = runs.map(({ id }) => id);
    const scores = grader ? await this.gradedScoresOf(task) : await publicScoresOf(manager, ids);
    const scored = runs.map((run) => ({ ...run, ...inColumns(scores.get(run.id) ?? [], columns) }));
    return { left, mayChoose, updating, grader, columns, runs: scored };
  }

  /** Resolves once the stored board has every change that was made before the call. */
  @InBackground()
  async catchUp(taskId: string): Promise<string> {
    const { manager } = this.dataSource;
    await this.scores.update(taskId);
    const wanted = found(await storedScoresOf(manager, taskId));
    for (;;) {
      const stored = await storedBoardOf(manager, taskId);
      if (stored && (stored.isCurrent || stored.updates >= wanted.updates)) return stored.text;
      const build = this.underWay.get(taskId) ?? this.builder.build(taskId).finally(() => this.underWay.delete(taskId));
      this.underWay.set(taskId, build);
      await build;
    }
  }

  private async gradedScoresOf({ id }: Task): Promise<Map<string, Score[]>> {
    const stored = await analysisSince<GradedScores>(this.dataSource.manager, id, 'leaderboard-graded', 0);
    return new Map(Object.entries(stored?.result ?? {}));
  }

  private async isOpen(task: Task, now: Date): Promise<boolean> {
    if (hasLiveBoard(task.rules)) return timelineOf(task, now).questionsReleased;
    return (await latestTerms(this.dataSource.manager, task.id))?.stage === 'final';
  }

  /** Unless it may `wait`, a board that takes long to update comes as it last was, marked so. */
  private async textOf(ref: TaskRef, wait: boolean): Promise<string> {
    const { task } = ref;
    const stored = await storedBoardOf(this.dataSource.manager, task.id);
    if (stored?.isCurrent) return stored.text;
    const fresh = this.catchUp(task.id);
    const text = await (wait ? fresh : Promise.race([fresh, sleep(BRIEF_WAIT_MILLISECONDS, null, { ref: false })]));
    if (text !== null) return text;
    fresh.catch((error: unknown) => error instanceof Refusal || logFailure(error, 'updating a leaderboard failed'));
    const last = stored ? (JSON.parse(stored.text) as Board) : emptyBoard(ref);
    return JSON.stringify({ ...last, updating: true });
  }
}
