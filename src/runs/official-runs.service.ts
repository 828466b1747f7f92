import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Task, TaskRef } from '../campaigns/task.entity.js';
import { lockTask, type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import { teamTimelineOf } from '../campaigns/timeline.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import { hasJudges } from '../kinds/index.js';
import { audit } from '../platform/audit.js';
import { databaseNow, rows } from '../platform/database/sql.js';
import { mergeEdit } from '../platform/edit-conflict.js';
import { found, Refusal } from '../platform/refusal.js';
import type { Run } from './run.entity.js';
import type { OfficialRunsChoice } from './runs.dto.js';
import { Runs } from './runs.service.js';

type Candidate = Pick<Run, 'id' | 'name' | 'standing' | 'chosen'>;

/** Newest first. A disqualified run is among them, so that no other takes its place. */
function candidatesOf(manager: EntityManager, task: Task, teamId: string): Promise<Candidate[]> {
  return rows(
    manager,
    `SELECT id, name, standing, chosen FROM runs
     WHERE task_id = $1 AND team_id = $2 AND status = 'accepted' AND NOT outside_quota ORDER BY received_at DESC, name DESC`,
    [task.id, teamId],
  );
}

/** Under a live leaderboard, a team's official runs are those that it chose, or else its latest. The others are trials. */
@Injectable()
export class OfficialRuns {
  constructor(
    private readonly dataSource: DataSource,
    private readonly runs: Runs,
    tasks: Tasks,
  ) {
    runs.liveRunsChanged.listenLast((manager, { campaign, task, teamId }) =>
      this.settle(manager, { campaign, task }, teamId),
    );
    tasks.changed.listen((manager, change) => this.followRules(manager, change));
  }

  choose(scope: TaskScope, { runs: wanted, base }: OfficialRunsChoice): Promise<void> {
    const team = found(scope.team);
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'read');
      if (!hasLiveBoard(task.rules)) throw nothingToChoose();
      await this.runs.lockTeam(manager, { taskId: task.id, teamId: team.id });
      if (teamTimelineOf(task, await databaseNow(manager), team.id).phase !== 'open') throw outsideDates();

      const candidates = await candidatesOf(manager, task, team.id);
      const before = candidates.flatMap(({ id, chosen }) => (chosen ? id : [])).sort();
      const read = base && { runs: [base['runs'] ?? []].flat().sort() };
      const { runs: ids } = mergeEdit({ runs: before }, { runs: [...new Set(wanted)].sort() }, read);
      const chosen = ids.map((id) => candidates.find((run) => run.id === id) ?? refuseUnknownRun());
      if (chosen.length > task.rules.runsPerTeam) throw tooMany(task);
      const changed = candidates.filter((run) => run.chosen !== chosen.includes(run));
      if (changed.length === 0) return;

      for (const run of changed) await this.runs.update(manager, run.id, { chosen: !run.chosen });
      await this.settle(manager, { campaign: scope.campaign, task }, team.id);
      const names = chosen.map(({ name }) => name).join(', ');
      await audit(manager, scope, 'change', {
        en: `Chose the official runs of team "${team.name}": ${names || 'its latest'}`,
        fr: `A choisi les runs officiels de l’équipe « ${team.name} » : ${names || 'les plus récents'}`,
      });
    });
  }

  private async followRules(manager: EntityManager, { campaign, before, task }: TaskChange): Promise<void> {
    if (hasLiveBoard(before.rules) && before.rules.runsPerTeam === task.rules.runsPerTeam) return;
    if (!hasLiveBoard(task.rules)) return;
    const sql = 'SELECT team_id AS id FROM task_entries WHERE task_id = $1';
    for (const { id } of await rows<{ id: string }>(manager, sql, [task.id]))
      await this.settle(manager, { campaign, task }, id);
  }

  private async settle(manager: EntityManager, ref: TaskRef, teamId: string): Promise<void> {
    const { task } = ref;
    if (!hasLiveBoard(task.rules)) return;
    const candidates = await candidatesOf(manager, task, teamId);
    const chosen = candidates.filter((run) => run.chosen);
    const official = (chosen.length > 0 ? chosen : candidates).slice(0, task.rules.runsPerTeam);
    const demoted = candidates.filter((run) => run.standing === 'official' && !official.includes(run));
    const promoted = official.filter(({ standing }) => standing === 'trial');
    // Places are freed before they are taken, since the database counts them.
    for (const { id } of demoted) await this.runs.update(manager, id, { standing: 'trial', chosen: false });
    for (const { id } of promoted) await this.runs.update(manager, id, { standing: 'official' });
    // Where a model grades the board, people judge the official runs alone.
    for (const { id } of hasJudges(task) ? [...promoted, ...demoted] : []) {
      await this.runs.poolAgain(manager, ref, await this.runs.get(manager, id));
    }
  }
}

function nothingToChoose(): Refusal {
  return new Refusal(409, 'no-live-leaderboard', {
    en: 'This task has no live leaderboard, so there is nothing to choose: the runs that you keep are official.',
    fr: 'Cette tâche n’a pas de classement en direct, il n’y a donc rien à choisir : les runs que vous gardez sont officiels.',
  });
}

function outsideDates(): Refusal {
  return new Refusal(403, 'task-closed', {
    en: 'Official runs can be chosen only while the task is open to your team.',
    fr: 'Les runs officiels ne se choisissent que tant que la tâche est ouverte à votre équipe.',
  });
}

function refuseUnknownRun(): never {
  throw new Refusal(409, 'run-not-live', {
    en: 'Choose among your team’s accepted runs. One of these is not, or no longer, among them.',
    fr: 'Choisissez parmi les runs acceptés de votre équipe. L’un de ceux-ci n’en fait pas, ou plus, partie.',
  });
}

function tooMany({ rules }: Task): Refusal {
  return new Refusal(409, 'quota-reached', {
    en: `This is more than a team’s limit of official runs (${rules.runsPerTeam}).`,
    fr: `Cela dépasse la limite de runs officiels d’une équipe (${rules.runsPerTeam}).`,
  });
}
