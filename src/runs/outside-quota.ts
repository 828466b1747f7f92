import { type EntityManager, In } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { teamTimelineOf } from '../campaigns/timeline.js';
import { lock } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import { Run } from './run.entity.js';

export const AS_LATER = { standing: 'later', outsideQuota: true } as const;
const MOST_LATER_RUNS = 20;

export function comesLater(task: Task, teamId: string, time: Date): boolean {
  const { phase, suspension } = teamTimelineOf(task, time, teamId);
  return task.takesLaterRuns && phase === 'closed' && !suspension;
}

function liveRuns(manager: EntityManager, task: Task, teamId: string): Promise<Run[]> {
  return manager.findBy(Run, { taskId: task.id, teamId, status: In(['checking', 'accepted']) });
}

/** A run outside the quota never takes the name, and with it the place, of a run of another sort. */
export async function nameApart(
  manager: EntityManager,
  task: Task,
  teamId: string,
  wanted: string,
  standing: 'unofficial' | 'later',
): Promise<string> {
  const isOther = (run: Run): boolean => !run.outsideQuota || (run.standing === 'later') !== (standing === 'later');
  const taken = new Set((await liveRuns(manager, task, teamId)).filter(isOther).map(({ name }) => name));
  let name = wanted;
  while (taken.has(name)) name += standing === 'later' ? '-later' : '-late';
  return name;
}

export async function laterName(manager: EntityManager, task: Task, teamId: string, wanted: string): Promise<string> {
  await lock(manager, `later runs ${task.id} ${teamId}`);
  const name = await nameApart(manager, task, teamId, wanted, 'later');
  const later = (await liveRuns(manager, task, teamId)).filter(({ standing }) => standing === 'later');
  if (new Set([name, ...later.map((run) => run.name)]).size <= MOST_LATER_RUNS) return name;
  throw new Refusal(409, 'quota-reached', {
    en: `A team keeps at most ${MOST_LATER_RUNS} later runs. Withdraw one, or replace one by uploading under its name.`,
    fr: `Une équipe garde au plus ${MOST_LATER_RUNS} runs ultérieurs. Retirez-en un, ou remplacez-en un en déposant un fichier sous son nom.`,
  });
}
