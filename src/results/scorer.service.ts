import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { setupOf, type TaskRef } from '../campaigns/task.entity.js';
import { loadJudgments } from '../judging/task-pool.js';
import { kindOf } from '../kinds/index.js';
import { Questions } from '../questions/questions.service.js';
import { Runs } from '../runs/runs.service.js';
import type { TaskResults } from './task-results.js';

/** No score is stored before publication: each one is computed from the rows, so none can be stale. */
@Injectable()
export class Scorer {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly runs: Runs,
  ) {}

  async score(ref: TaskRef): Promise<TaskResults> {
    const { task } = ref;
    const { questions, live, judgments } = await this.dataSource.transaction('REPEATABLE READ', async (manager) => {
      const all = await this.questions.of(manager, task);
      return {
        questions: all,
        live: await this.runs.live(manager, task),
        judgments: await loadJudgments(manager, ref, all),
      };
    });
    const runs = live.map(({ run, responses }) => ({ id: run.id, responses }));
    const scored = kindOf(task.kind).score({ setup: setupOf(ref), questions, runs, judgments });
    const scoresOf = new Map(scored.runs.map((run) => [run.id, run]));
    return {
      id: task.slug,
      title: task.title,
      units: task.rules.units,
      credit: task.rules.credit,
      questions: questions
        .filter(({ withdrawn }) => withdrawn === null)
        .map(({ id, type, text }) => ({ id, type, text })),
      runs: live.map(({ run }) => ({
        id: run.id,
        name: run.name,
        teamId: run.teamId,
        team: run.team.name,
        scores: scoresOf.get(run.id)?.scores ?? [],
        byQuestion: scoresOf.get(run.id)?.byQuestion ?? [],
      })),
      alwaysYes: scored.alwaysYes,
      notices: scored.notices,
    };
  }
}
