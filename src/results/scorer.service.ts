import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import type { Score } from '../evaluation/scores.js';
import { questionsOf } from '../questions/questions.store.js';
import type { Run } from '../runs/run.entity.js';
import { acceptedRuns } from '../runs/runs.service.js';
import { JudgedTasks } from './judged-tasks.service.js';
import { ruleChangesOf } from './rule-changes.service.js';
import type { RunResults, ScoredTask } from './task-results.js';

function resultsOf(run: Run, scores: Score[]): RunResults {
  const { id, name, teamId, standing, standingReason, uploadReason } = run;
  const identity = { id, name, teamId, team: run.team.name, baseline: standing === 'baseline', pseudonym: null };
  return { ...identity, standing, standingReason, uploadedByOrganizer: uploadReason !== null, uploadReason, scores };
}

/** No score is stored before publication: each request checks what it gives against the rows. */
@Injectable()
export class Scorer {
  constructor(
    private readonly dataSource: DataSource,
    private readonly judgedTasks: JudgedTasks,
  ) {}

  score(scope: TaskScope): Promise<ScoredTask> {
    return this.dataSource.transaction('REPEATABLE READ', (manager) => this.scoreWithin(manager, scope));
  }

  /** The manager must read one snapshot, or hold the task's write lock. */
  async scoreWithin(manager: EntityManager, scope: TaskScope): Promise<ScoredTask> {
    const { task, timeline } = scope;
    const questions = await questionsOf(manager, task);
    const live = await acceptedRuns(manager, task);
    const current = await this.judgedTasks.of(manager, scope, questions, live);
    const { runs, layout, openTags = [], ...scored } = current.scores;
    return {
      ranking: {
        id: task.slug,
        title: task.title,
        rehearsal: task.rehearsal,
        kind: task.kind,
        openTags,
        units: task.rules.units,
        credit: task.rules.credit,
        ...scored,
        runs: live.map((run, index) => resultsOf(run, runs[index]?.scores ?? [])),
        withdrawn: questions.flatMap(({ id, withdrawn: reason }) =>
          reason !== null && timeline.questionsReleased ? [{ id, reason }] : [],
        ),
        ruleChanges: await ruleChangesOf(manager, task),
      },
      current,
      setup: setupOf(scope),
      questions: current.judged.questions,
      runs: new Map(
        current.judged.runs.map((judged, index) => [judged.id, { judged, byQuestion: runs[index]?.byQuestion ?? [] }]),
      ),
      judgments: () => Promise.resolve(current.judgments),
    };
  }
}
