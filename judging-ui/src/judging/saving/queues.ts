import { api, ApiError, unwrap } from '../../api/client';
import { currentSession } from '../../api/query-client';
import type { Desk, TaskPath } from '../desks';
import { LabelQueue, type Transport } from './label-queue';

const TIMEOUT_MS = 20_000;
const FINAL_STATUSES = [400, 404, 409, 413, 422];

function transportFor(userId: string, { role }: Desk, path: TaskPath): Transport {
  const address =
    role === 'judge'
      ? '/api/campaigns/{campaign}/tasks/{task}/judging/labels'
      : '/api/campaigns/{campaign}/tasks/{task}/adjudication/labels';
  return {
    async send(queued) {
      // One person's labels must never go out under the next person's login.
      if (currentSession().user?.id !== userId) throw new Error('The author of these labels is signed out.');
      const labels = queued.map(({ question, ...label }) => label);
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      return (await unwrap(api.POST(address, { params: { path }, body: { labels }, signal }))).saved;
    },
    isFinal: (error) => error instanceof ApiError && FINAL_STATUSES.includes(error.status),
  };
}

// Queues outlive the screen, so that labels still go out after a change of page or a new sign-in.
const queues = new Map<string, LabelQueue>();

export function queueFor(userId: string, desk: Desk, path: TaskPath): LabelQueue {
  const key = JSON.stringify([userId, desk.role, path.campaign, path.task]);
  const queue = queues.get(key) ?? new LabelQueue(transportFor(userId, desk, path));
  queues.set(key, queue);
  return queue;
}

window.addEventListener('beforeunload', (event) => {
  if ([...queues.values()].some((queue) => queue.unsaved > 0)) event.preventDefault();
});
window.addEventListener('online', () => queues.forEach((queue) => queue.retry()));
