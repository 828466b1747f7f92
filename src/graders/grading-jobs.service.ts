import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../campaigns/task.entity.js';
import { type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import { Endpoints } from '../endpoints/endpoints.service.js';
import { Turns } from '../endpoints/turns.js';
import { type JobKind, JobQueue } from '../platform/jobs/job-queue.service.js';
import { Questions } from '../questions/questions.service.js';
import { Runs } from '../runs/runs.service.js';
import { boardSetupOf } from './board-items.js';
import { dropBoardLabelsOn } from './board-labels.store.js';
import { GradingTurn } from './grading-turn.js';
import * as store from './gradings.store.js';

/** It mostly waits for a model, and may take hours: one task's must not hold up another's. */
const GRADE: JobKind<{ taskId: string; id: string }> = { name: 'grade-with-model', concurrency: 4 };

const graderOf = ({ rules }: Task): string | undefined => rules.leaderboard?.grader;

/** Runs the gradings that organizers have started, and wakes a leaderboard's when it has more to grade. */
@Injectable()
export class GradingJobs implements OnModuleDestroy {
  private readonly turns = new Turns();

  constructor(
    private readonly dataSource: DataSource,
    private readonly jobs: JobQueue,
    private readonly endpoints: Endpoints,
    runs: Runs,
    tasks: Tasks,
    questions: Questions,
  ) {
    jobs.handle(GRADE, {
      run: ({ id }) => this.run(id),
      onFailure: (manager, { id }, { message }) => store.failGrading(manager, id, message),
    });
    runs.liveRunsChanged.listen((manager, { task }) => this.wakeBoard(manager, task, false));
    tasks.changed.listen((manager, change) => this.followRules(manager, change));
    questions.changed.listen((manager, change) => this.followQuestions(manager, change));
  }

  onModuleDestroy(): void {
    this.turns.close();
  }

  async enqueue(manager: EntityManager, taskId: string, id: string): Promise<void> {
    await this.jobs.enqueue(manager, GRADE, { taskId, id }, null);
  }

  wake(): void {
    this.jobs.wake(GRADE);
  }

  private async run(id: string): Promise<void> {
    const grading = await store.takeTurn(this.dataSource.manager, id);
    if (!grading) return;
    await this.turns.take(new GradingTurn(this.dataSource, this.endpoints, grading));
  }

  private async wakeBoard(manager: EntityManager, task: Task, anew: boolean): Promise<void> {
    const id = graderOf(task) === undefined ? null : await store.wakeBoardGrading(manager, task.id, anew);
    if (id !== null) await this.enqueue(manager, task.id, id);
  }

  /** What was confirmed for one model holds for no other. */
  private async followRules(manager: EntityManager, { campaign, task, before }: TaskChange): Promise<void> {
    if (graderOf(before) === undefined) return;
    if (graderOf(task) !== graderOf(before)) return void (await store.stopGrading(manager, task.id, 'board'));
    const isSame = isDeepStrictEqual(boardSetupOf({ campaign, task }), boardSetupOf({ campaign, task: before }));
    if (!isSame) await this.wakeBoard(manager, task, true);
  }

  /** So that every run is graded by the question as it now stands. An unchanged prompt has its reply in the cache. */
  private async followQuestions(manager: EntityManager, change: TaskRef & { editedIds: string[] }): Promise<void> {
    const { task, editedIds } = change;
    if (graderOf(task) === undefined) return;
    await this.wakeBoard(manager, task, true);
    await dropBoardLabelsOn(manager, task.id, editedIds);
  }
}
