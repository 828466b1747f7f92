import { randomInt } from 'node:crypto';
import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import { rows } from '../platform/database/sql.js';
import type { RunResults } from './task-results.js';

/** No vowels, so that no word is spelled. */
const LETTERS = 'BCDFGHJKLMNPRSTVWXZ';
const drawLetter = (): string => LETTERS.charAt(randomInt(LETTERS.length));

/** Pseudonyms are drawn at random, once: "KT7" for a team, "KT7-1" for a run. The caller holds the publications' lock. */
export async function withPseudonyms(manager: EntityManager, ref: TaskRef, runs: RunResults[]): Promise<RunResults[]> {
  const stored = await rows<{ taskId: string; subject: string; name: string }>(
    manager,
    'SELECT task_id AS "taskId", subject, name FROM pseudonyms WHERE campaign_id = $1',
    [ref.campaign.id],
  );
  const taken = new Set(stored.map(({ name }) => name));
  const known = new Map(stored.filter(({ taskId }) => taskId === ref.task.id).map((one) => [one.subject, one.name]));
  const nameOf = async (subject: string, propose: (attempt: number) => string): Promise<string> => {
    let name = known.get(subject);
    if (name) return name;
    for (let attempt = 1; !name || taken.has(name); attempt += 1) name = propose(attempt);
    taken.add(name);
    known.set(subject, name);
    await rows(manager, 'INSERT INTO pseudonyms VALUES ($1, $2, $3, $4)', [
      ref.campaign.id,
      ref.task.id,
      subject,
      name,
    ]);
    return name;
  };

  const pseudonyms = new Map<string, RunResults['pseudonym']>();
  // Ids are random, so a run's number says nothing of its name or its date.
  for (const { id, teamId, standing } of runs.toSorted((a, b) => a.id.localeCompare(b.id))) {
    if (standing === 'baseline') continue;
    const team = await nameOf(teamId, (attempt) => `${drawLetter()}${drawLetter()}${randomInt(2, 9 + attempt)}`);
    pseudonyms.set(id, { team, name: await nameOf(id, (attempt) => `${team}-${attempt}`) });
  }
  return runs.map((run) => ({ ...run, pseudonym: pseudonyms.get(run.id) ?? null }));
}
