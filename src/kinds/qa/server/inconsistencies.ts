import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../../campaigns/task.entity.js';
import { groupBy } from '../../../evaluation/collections.js';
import { digest } from '../../../judging/adjudication/adjudicator-view.js';
import { loadChecks } from '../../../judging/adjudication/verdict-checks.js';
import { rows } from '../../../platform/database/sql.js';
import { findInconsistencies, type SettledItem } from '../scoring/inconsistencies.js';
import { type AnswerInPool, isQa } from './answer-pool.js';
import type { Inconsistencies } from './judging.dto.js';

export async function inconsistenciesOf(manager: EntityManager, ref: TaskRef): Promise<Inconsistencies> {
  if (!isQa(ref)) return [];
  const { questions, pool, checks } = await loadChecks(manager, ref);
  const pools = groupBy(await settledItems(manager, pool as AnswerInPool[]), (item) => item.question);
  return questions.flatMap((question) =>
    findInconsistencies(question, pools.get(question.id) ?? [], ref.campaign.language).map(({ kind, items }) => {
      const seen = items.map((item) => `${item.id} ${kind === 'too-many-classes' ? item.class : item.label}`);
      const check = digest(kind, seen.sort());
      const text = items[0]?.answer ?? items[0]?.passage ?? '';
      return { check, checked: checks.has(check), kind, question, text, items: items.map(({ id }) => id) };
    }),
  );
}

async function settledItems(manager: EntityManager, pool: readonly AnswerInPool[]): Promise<SettledItem[]> {
  const items = pool.flatMap(({ verdict: { label, class: name }, ...item }) =>
    item.live && label ? { ...item, label, class: name } : [],
  );
  const links = await rows<{ id: string; passages: string[] }>(
    manager,
    `SELECT e.item_id AS id, array_agg(DISTINCT other.item_id::text) AS passages
     FROM pool_entries e JOIN pool_entries other USING (run_id, question, rank)
     WHERE e.item_id = ANY ($1) AND other.item_id <> e.item_id GROUP BY 1`,
    [items.filter(({ unit, label }) => unit === 'answer' && label === 'correct').map(({ id }) => id)],
  );
  const passages = new Map(links.map((link) => [link.id, link.passages]));
  return items.map((item) => ({ ...item, passageItems: passages.get(item.id) ?? [] }));
}
