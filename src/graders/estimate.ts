import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../campaigns/task.entity.js';
import { requestOf } from '../grading/grader.js';
import type { Briefing } from '../grading/prompt.js';
import type { GivenItem } from '../grading/run-items.js';
import { seededOrder } from '../evaluation/seeded-order.js';
import type { Estimate } from '../models/client.js';
import type { ChatRequest } from '../models/requests.js';
import { questionsOf } from '../questions/questions.store.js';
import { publicQuestionsOf, runsOnBoard, unlabelledOfRun } from './board-items.js';
import type { Purpose } from './gradings.store.js';
import { UnlabelledPool } from './pool-items.js';
import { withPrompts } from './prompted-items.js';

/** An estimate makes the prompts of about so many items, and scales up from them. */
const ITEMS_SAMPLED = 2000;

interface Version {
  model: string;
  prompt: string;
}

/** What a grading has before it. */
export interface Workload {
  items: number;
  sample: GivenItem[];
  /** That of the labels, in the pool. */
  name: string;
}

async function ofPool(manager: EntityManager, ref: TaskRef, version: Version): Promise<Workload> {
  const pool = await UnlabelledPool.of(manager, ref, version);
  const items = await pool.count();
  const sample: GivenItem[] = [];
  for (const question of seededOrder(await questionsOf(manager, ref.task), 'estimate', ({ id }) => id)) {
    if (sample.length >= Math.min(items, ITEMS_SAMPLED)) break;
    sample.push(...(await pool.itemsOn(question)));
  }
  return { items, sample, name: pool.name };
}

async function ofBoard(manager: EntityManager, ref: TaskRef, version: Version): Promise<Workload> {
  const questions = await publicQuestionsOf(manager, ref.task);
  const seen = new Set<string>();
  const sample: GivenItem[] = [];
  for (const run of await runsOnBoard(manager, ref.task)) {
    for (const item of await unlabelledOfRun(manager, ref, version, questions, run)) {
      if (!seen.has(item.id) && sample.length < ITEMS_SAMPLED) sample.push(item);
      seen.add(item.id);
    }
  }
  return { items: seen.size, sample, name: version.model };
}

export function workloadOf(
  manager: EntityManager,
  ref: TaskRef,
  purpose: Purpose,
  version: Version,
): Promise<Workload> {
  return (purpose === 'pool' ? ofPool : ofBoard)(manager, ref, version);
}

export async function* requestsOf(
  manager: EntityManager,
  ref: TaskRef,
  { sample }: Workload,
  { briefing, replyTokens }: { briefing: Briefing; replyTokens: number },
): AsyncGenerator<ChatRequest> {
  for await (const { prompt } of withPrompts(manager, ref, sample)) yield requestOf(briefing, prompt, replyTokens);
}

export function scaledUp({ calls, cached, inputTokens, mostOutputTokens }: Estimate, load: Workload): Estimate {
  const scaled = (figure: number): number => Math.round((figure * load.items) / Math.max(1, load.sample.length));
  return {
    calls: scaled(calls),
    cached: scaled(cached),
    inputTokens: scaled(inputTokens),
    mostOutputTokens: scaled(mostOutputTokens),
  };
}
