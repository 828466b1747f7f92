import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, type FindOptionsWhere, In, Not } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import { Task, type TaskRef } from '../campaigns/task.entity.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import type { RunResponse } from '../evaluation/model.js';
import type { Problem } from '../formats/problem.js';
import { inBatches, rows } from '../platform/database/sql.js';
import { deleteFiles, FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import { Hook } from '../platform/hook.js';
import { found, Refusal } from '../platform/refusal.js';
import { goesOnBoard, numberedName } from './board-names.js';
import { Run, type RunWithProblems, type RunStatus, type SystemDescription } from './run.entity.js';
import { refusalOfLimit } from './upload-limits.js';

type OptionalDetail =
  keyof SystemDescription | 'standing' | 'standingReason' | 'outsideQuota' | 'uploadReason' | 'hints' | 'countedOn';

type RunDetails = Partial<
  Pick<Run, OptionalDetail | 'variantOf' | 'variantDifference' | 'documentsFile' | 'reading' | 'chosen'>
>;

export interface NewRun
  extends Pick<Run, 'name' | 'imported' | 'submittedBy' | 'receivedAt'>, Partial<Pick<Run, OptionalDetail>> {
  team: { id: string; name: string };
  file: StoredFile;
}

/** What makes a run a baseline, with the team that `baselineTeam` gives. */
export const AS_BASELINE = { standing: 'baseline', outsideQuota: true } as const;

export interface CheckedRun {
  responses: RunResponse[];
  problems: Problem[];
}

export interface LiveRunsChange extends TaskRef {
  teamId: string;
  /** Null when a run only left, or is one that judges do not get. */
  accepted: { runId: string; responses: RunResponse[]; later: boolean } | null;
  /** A run that leaves the pool. Its responses are still there. */
  unpooled?: string;
}

export const RESPONSE_COLUMNS = 'question, rank, nil, document, answer, passage, score, extras';

/** Newest first, each with its team, its file and its problems. */
function findWithDetails(manager: EntityManager, where: FindOptionsWhere<Run>): Promise<RunWithProblems[]> {
  const options = { where, relations: { team: true, file: true }, order: { receivedAt: 'DESC' } } as const;
  const query = manager.createQueryBuilder(Run, 'run').setFindOptions(options).addSelect('run.problems');
  return query.getMany() as Promise<RunWithProblems[]>;
}

/** Under a live leaderboard, a run gets an official place only once it is accepted. */
const firstStanding = ({ rules }: Task): Run['standing'] => (hasLiveBoard(rules) ? 'trial' : 'official');

const isPooled = ({ standing }: Run): boolean => standing !== 'disqualified' && standing !== 'trial';

/** The life of a run, from its place in the quota to its replacement. */
@Injectable()
export class Runs {
  readonly liveRunsChanged = new Hook<LiveRunsChange>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
  ) {}

  /** Takes a place in the quota, or one of the day's uploads. Triggers enforce both. */
  async admit(manager: EntityManager, ref: TaskRef, { team, file, ...details }: NewRun): Promise<Run> {
    const { task } = ref;
    await rows(manager, 'INSERT INTO task_entries VALUES ($1, $2) ON CONFLICT DO NOTHING', [task.id, team.id]);
    const run = manager.create(Run, {
      standing: firstStanding(task),
      ...details,
      taskId: task.id,
      teamId: team.id,
      fileId: file.id,
      status: 'checking',
      responseCount: 0,
      problems: [],
    });
    try {
      await manager.insert(Run, run);
    } catch (error) {
      throw refusalOfLimit(error, ref, team.name, run.receivedAt) ?? error;
    }
    await this.files.keep(manager, file);
    return run;
  }

  /** Makes a checked run live, in place of an earlier one of the same name. Does nothing the second time. */
  async accept(manager: EntityManager, ref: TaskRef, run: Run, { responses, problems }: CheckedRun): Promise<void> {
    await this.lockTeam(manager, run);
    if (!(await manager.existsBy(Run, { id: run.id, status: 'checking' }))) return;
    const { taskId, teamId, name } = run;
    const current = await manager.findOneBy(Run, { taskId, teamId, name, status: 'accepted' });
    // Two versions can be checked out of order; the one received last counts, but never an unofficial one over another.
    const sameKind = current?.outsideQuota === run.outsideQuota;
    const outdated = current !== null && (sameKind ? current.receivedAt > run.receivedAt : run.outsideQuota);
    const replaced = outdated ? null : current;
    if (replaced) await manager.update(Run, { id: replaced.id }, { status: 'replaced' });
    const status = outdated ? 'replaced' : 'accepted';
    await manager.update(Run, { id: run.id }, { status, problems, responseCount: responses.length });
    if (outdated) return;

    await inBatches(
      manager,
      `INSERT INTO responses SELECT $2, * FROM json_to_recordset($1)
         AS r (question text, rank integer, nil boolean, document text, answer text, passage text, score float8, extras jsonb)`,
      responses,
      [run.id],
    );
    const accepted = isPooled(run) ? { runId: run.id, responses, later: run.standing === 'later' } : null;
    await this.liveRunsChanged.fire(manager, { ...ref, teamId, accepted, unpooled: replaced?.id });
    if (replaced) await this.deleteResponses(manager, replaced);
  }

  /** After a change of its standing, or of what the task does with later runs. */
  async poolAgain(manager: EntityManager, ref: TaskRef, run: Run): Promise<void> {
    const responses = isPooled(run) ? await responsesOfRun(manager, run) : null;
    const accepted = responses && { runId: run.id, responses, later: run.standing === 'later' };
    await this.liveRunsChanged.fire(manager, { ...ref, teamId: run.teamId, accepted, unpooled: run.id });
  }

  async reject(manager: EntityManager, id: string, status: 'refused' | 'failed', problems: Problem[]): Promise<void> {
    await manager.update(Run, { id, status: 'checking' }, { status, problems });
  }

  /** A run that was refused, or whose check broke down, takes its place in the quota back, with the time at which it came. */
  async checkAgain(manager: EntityManager, id: string, from: RunStatus[] = ['failed', 'refused']): Promise<void> {
    const run = await this.get(manager, id);
    const { team, taskId, receivedAt } = run;
    const task = await manager.findOneByOrFail(Task, { id: taskId });
    const campaign = await manager.findOneByOrFail(Campaign, { id: task.campaignId });
    const standing = ['official', 'trial'].includes(run.standing) ? firstStanding(task) : run.standing;
    // On a leaderboard, another upload may have taken its name meanwhile, and neither replaces the other.
    const lostName = run.status !== 'replaced' && goesOnBoard(task, { standing });
    const name = lostName ? await numberedName(manager, task, run) : run.name;
    try {
      await manager.update(Run, { id, status: In(from) }, { status: 'checking', problems: [], standing, name });
    } catch (error) {
      throw refusalOfLimit(error, { campaign, task }, team.name, receivedAt) ?? error;
    }
  }

  withdraw(manager: EntityManager, ref: TaskRef, run: Run): Promise<void> {
    return this.end(manager, ref, run, { status: 'withdrawn' });
  }

  /** When the organizer's program fails on a run that passed its check. The check's warnings stay. */
  rejectAccepted(
    manager: EntityManager,
    ref: TaskRef,
    run: RunWithProblems,
    status: 'refused' | 'failed',
    problems: Problem[],
  ): Promise<void> {
    return this.end(manager, ref, run, { status, problems: [...problems, ...run.problems] });
  }

  private async end(
    manager: EntityManager,
    { campaign, task }: TaskRef,
    run: Run,
    ending: Pick<Run, 'status'> & Partial<Pick<Run, 'problems'>>,
  ): Promise<void> {
    await this.lockLive(manager, run);
    await manager.update(Run, { id: run.id }, ending);
    await this.liveRunsChanged.fire(manager, { campaign, task, teamId: run.teamId, accepted: null, unpooled: run.id });
    await this.deleteResponses(manager, run);
  }

  /** Changes what is said of a run. Its status changes only through the other methods. */
  async update(manager: EntityManager, id: string, details: RunDetails): Promise<void> {
    await manager.update(Run, { id }, details);
  }

  /** With their files. */
  async removeAll(manager: EntityManager, task: Task): Promise<void> {
    await rows(manager, 'DELETE FROM responses USING runs WHERE runs.id = run_id AND task_id = $1', [task.id]);
    const sql = 'DELETE FROM runs WHERE task_id = $1 RETURNING file_id AS id';
    await deleteFiles(manager, await rows<{ id: string }>(manager, sql, [task.id]));
    await rows(manager, 'DELETE FROM task_entries WHERE task_id = $1', [task.id]);
  }

  /** The run as it is now, held until the transaction ends. */
  async lockLive(manager: EntityManager, run: Run): Promise<RunWithProblems> {
    await this.lockTeam(manager, run);
    const current = await this.get(manager, run.id);
    if (current.status === 'accepted') return current;
    throw new Refusal(409, 'run-not-live', {
      en: 'This applies only to an accepted run that was neither replaced nor withdrawn.',
      fr: 'Cela ne vaut que pour un run accepté, qui n’a été ni remplacé ni retiré.',
    });
  }

  async get(manager: EntityManager, id: string): Promise<RunWithProblems> {
    return found((await findWithDetails(manager, { id }))[0]);
  }

  /** Every version that the caller may see, newest first. */
  visibleTo(scope: TaskScope): Promise<RunWithProblems[]> {
    return findWithDetails(this.dataSource.manager, this.visibility(scope));
  }

  async oneVisibleTo(scope: TaskScope, id: string): Promise<RunWithProblems> {
    const where = { ...this.visibility(scope), id };
    return found((await findWithDetails(this.dataSource.manager, where))[0]);
  }

  private visibility(scope: TaskScope): FindOptionsWhere<Run> {
    return organizes(scope) ? { taskId: scope.task.id } : { taskId: scope.task.id, teamId: found(scope.team).id };
  }

  async lockTeam(manager: EntityManager, { taskId, teamId }: Pick<Run, 'taskId' | 'teamId'>): Promise<void> {
    const sql = 'SELECT FROM task_entries WHERE task_id = $1 AND team_id = $2 FOR NO KEY UPDATE';
    await rows(manager, sql, [taskId, teamId]);
  }

  private async deleteResponses(manager: EntityManager, { id }: Run): Promise<void> {
    await rows(manager, 'DELETE FROM responses WHERE run_id = $1', [id]);
  }
}

/** Without the trials, which only a leaderboard scores. */
export function acceptedRuns(manager: EntityManager, task: Task): Promise<Run[]> {
  const where: FindOptionsWhere<Run> = { taskId: task.id, status: 'accepted', standing: Not('trial') };
  return manager.find(Run, { where, relations: { team: true }, order: { name: 'ASC', team: { name: 'ASC' } } });
}

/** In the same order, whatever their status. */
export function runsWithIds(manager: EntityManager, ids: string[]): Promise<Run[]> {
  const where = { id: In(ids) };
  return manager.find(Run, { where, relations: { team: true }, order: { name: 'ASC', team: { name: 'ASC' } } });
}

export function responsesOfRun(manager: EntityManager, run: Pick<Run, 'id'>): Promise<RunResponse[]> {
  return rows(manager, `SELECT ${RESPONSE_COLUMNS} FROM responses WHERE run_id = $1 ORDER BY 1, 2`, [run.id]);
}
