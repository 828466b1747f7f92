import type { EntityManager } from 'typeorm';
import { rows } from '../../platform/database/sql.js';
import type { Standing } from './record-verdicts.js';

/** The rows of `item_standings` that lack a verdict, without the items that only later runs gave. */
const UNSETTLED = `
  item_standings s WHERE task_id = $1 AND strpos(standing, '"settled",') = 0
    AND item_id NOT IN (SELECT id FROM items WHERE task_id = $1 AND later)`;

/** The ids of the questions that have an item without a verdict, as last counted. It reads the whole pool's counts. */
export async function unsettledQuestions(manager: EntityManager, taskId: string): Promise<string[]> {
  const found = await rows<{ question: string }>(manager, `SELECT DISTINCT question FROM ${UNSETTLED}`, [taskId]);
  return found.map(({ question }) => question);
}

export interface OpenItems {
  awaiting: number;
  disputed: number;
  /** Among those that await labels, the ones that judges cannot have yet. */
  lackingDocuments: number;
  /** The labels that the awaiting ones have. */
  labels: number;
}

/** By question, what it still lacks, as last counted. It reads the whole pool's counts. */
export async function openItemsOf(manager: EntityManager, taskId: string): Promise<Map<string, OpenItems>> {
  const counted = await rows<{ question: string; standing: string; count: number }>(
    manager,
    `SELECT question, standing, count(*) AS count FROM ${UNSETTLED} GROUP BY question, standing`,
    [taskId],
  );
  const open = new Map<string, OpenItems>();
  for (const { question, standing, count } of counted) {
    const [[, , , state, labels], , , document] = JSON.parse(standing) as Standing;
    const own = open.get(question) ?? { awaiting: 0, disputed: 0, lackingDocuments: 0, labels: 0 };
    own[state === 'disputed' ? 'disputed' : 'awaiting'] += count;
    if (state === 'awaiting') own.labels += count * labels;
    if (document !== undefined) own.lackingDocuments += count;
    open.set(question, own);
  }
  return open;
}
