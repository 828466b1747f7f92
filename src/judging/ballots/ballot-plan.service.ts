import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { setupOf, type TaskRef } from '../../campaigns/task.entity.js';
import { Tasks } from '../../campaigns/tasks.service.js';
import type { Ballot } from '../../evaluation/ballots.js';
import type { RunInput } from '../../evaluation/scores.js';
import { kindOf } from '../../kinds/index.js';
import { rows } from '../../platform/database/sql.js';
import { Questions } from '../../questions/questions.service.js';
import { Runs } from '../../runs/runs.service.js';
import { lockPool } from '../pool.service.js';
import { storeBallots } from './ballot-store.js';

/** A ballot that a judge has been handed counts as begun, so that no new plan turns it round under their eyes. */
const BEGUN = `
  SELECT question, runs::text[], json_agg(json_build_object('judge', judge_id, 'answers', '[]'::json)) AS votes
  FROM items i JOIN assignments a ON a.item_id = i.id
  WHERE task_id = $1 AND runs IS NOT NULL AND (a.done OR needs_judges AND (question, judge_id) IN (
    SELECT question, judge_id FROM leases WHERE task_id = $1 AND expires_at > now()))
  GROUP BY i.id ORDER BY question, key_hash`;

/** Keeps the ballots that a task asks for in step with its runs, its questions and its settings. */
@Injectable()
export class BallotPlan {
  constructor(
    private readonly questions: Questions,
    private readonly runs: Runs,
    tasks: Tasks,
  ) {
    runs.liveRunsChanged.listen((manager, change) => this.renew(manager, change));
    tasks.changed.listen((manager, change) => this.renew(manager, change));
    questions.changed.listen((manager, change) => this.renew(manager, change));
  }

  async renew(manager: EntityManager, ref: TaskRef): Promise<void> {
    const { task } = ref;
    const { ballots: rules } = kindOf(task.kind);
    if (!rules) return;
    await lockPool(manager, task);
    const planned = rules.isAsked(task.rules)
      ? rules.plan({
          ...{ setup: setupOf(ref), questions: await this.questions.of(manager, task), judgments: [] },
          runs: await this.judgedRuns(manager, ref),
          ballots: await rows<Ballot>(manager, BEGUN, [task.id]),
        })
      : [];
    await rows(
      manager,
      `UPDATE items SET needs_judges = NOT needs_judges
       WHERE task_id = $1 AND needs_judges <> (id IN (SELECT unnest($2::uuid[])))`,
      [task.id, await storeBallots(manager, task, planned)],
    );
  }

  private async judgedRuns(manager: EntityManager, { task }: TaskRef): Promise<RunInput[]> {
    const judged: RunInput[] = [];
    for (const run of await this.runs.accepted(manager, task)) {
      const [later, baseline] = [run.standing === 'later', run.standing === 'baseline'];
      if (run.standing === 'disqualified' || (later && !task.judgesLaterRuns)) continue;
      judged.push({
        id: run.id,
        team: run.team.name,
        later,
        baseline,
        responses: await this.runs.responsesOf(manager, run),
      });
    }
    return judged;
  }
}
