import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import { judgeResponses } from '../evaluation/judge-responses.js';
import type { Score } from '../evaluation/scores.js';
import { loadJudgments } from '../judging/task-pool.js';
import { kindOf } from '../kinds/index.js';
import { Questions } from '../questions/questions.service.js';
import type { Run } from '../runs/run.entity.js';
import { Runs } from '../runs/runs.service.js';
import { digestVerdicts, linesOf } from './judged-lines.js';
import { RuleChanges } from './rule-changes.service.js';
import type { DetailLevel, RunContent, RunResults, ScoredTask } from './task-results.js';

function resultsOf(run: Run, scores: Score[]): RunResults {
  const { id, name, teamId, standing, standingReason, uploadReason } = run;
  const marks = { standing, standingReason, uploadedByOrganizer: uploadReason !== null, uploadReason };
  return {
    id,
    name,
    teamId,
    team: run.team.name,
    baseline: standing === 'baseline',
    pseudonym: null,
    ...marks,
    scores,
  };
}

/** No score is stored before publication: each one is computed from the rows, so none can be stale. */
@Injectable()
export class Scorer {
  constructor(
    private readonly dataSource: DataSource,
    private readonly questions: Questions,
    private readonly runs: Runs,
    private readonly ruleChanges: RuleChanges,
  ) {}

  /** The responses and the verdicts are left empty below the level `responses`. */
  async score(scope: TaskScope, level: DetailLevel): Promise<ScoredTask> {
    const { task, timeline } = scope;
    const { questions, live, judgments, ruleChanges } = await this.dataSource.transaction(
      'REPEATABLE READ',
      async (manager) => {
        const all = await this.questions.of(manager, task);
        return {
          questions: all,
          live: await this.runs.live(manager, task),
          judgments: await loadJudgments(manager, scope, all),
          ruleChanges: await this.ruleChanges.of(manager, task),
        };
      },
    );
    const runs = live.map(({ run, responses }) => ({ id: run.id, responses }));
    const input = { setup: setupOf(scope), questions, runs, judgments };
    const scored = kindOf(task.kind).score(input);
    const judged = level === 'responses' ? judgeResponses(input) : null;
    const lines = new Map(judged?.runs.map((run) => [run.id, linesOf(run)]));
    const scores = new Map(scored.runs.map((run) => [run.id, run.scores]));
    const contents = scored.runs.map(({ id, byQuestion }): [string, RunContent] => [
      id,
      { byQuestion, responses: lines.get(id) ?? [] },
    ]);
    return {
      ranking: {
        id: task.slug,
        title: task.title,
        rehearsal: task.rehearsal,
        units: task.rules.units,
        credit: task.rules.credit,
        runs: live.map(({ run }) => resultsOf(run, scores.get(run.id) ?? [])),
        alwaysYes: scored.alwaysYes,
        notices: scored.notices,
        withdrawn: questions.flatMap(({ id, withdrawn: reason }) =>
          reason !== null && timeline.questionsReleased ? [{ id, reason }] : [],
        ),
        ruleChanges,
      },
      questions: questions
        .filter(({ withdrawn }) => withdrawn === null)
        .map(({ id, type, text }) => ({ id, type, text })),
      runs: new Map(contents),
      verdicts: judged ? digestVerdicts(judged) : {},
    };
  }
}
