import i18next from 'i18next';
import { useSyncExternalStore } from 'react';
import { sum } from '../../../../src/evaluation/collections';
import { api, ApiError, unwrap } from '../../base/api/client';
import { currentSession } from '../../base/api/query-client';
import { refreshSession } from '../../base/api/session';
import { isShutOut, type Role } from '../work-sources';
import { LabelQueue, type Transport } from './label-queue';
import { labelStorage, storedQueues } from './label-storage';
import { Observable } from './observable';

const TIMEOUT_MS = 20_000;
const FINAL_STATUSES = [400, 403, 404, 409, 413, 422];

interface Owner {
  user: string;
  role: Role;
  campaign: string;
  task: string;
}

interface OwnedQueue {
  name: string;
  owner: Owner;
  queue: LabelQueue;
}

function transportFor({ user, role, campaign, task }: Owner): Transport {
  const address =
    role === 'judge'
      ? '/api/campaigns/{campaign}/tasks/{task}/judging/labels'
      : '/api/campaigns/{campaign}/tasks/{task}/adjudication/labels';

  const post: Transport['send'] = async (queued) => {
    // The labels are stored already: the next item is drawn before the request is made.
    await new Promise((resolve) => setTimeout(resolve));
    const session = currentSession();
    if (session.user?.id !== user) throw new ApiError(401, 'sign-in-needed', i18next.t('judging:save.signedOut'));
    const request = api.POST(address, {
      params: { path: { campaign, task } },
      body: { labels: queued.map(({ question, ...label }) => label) },
      // The token belongs to the author's login: if the cookie is now someone else's, the server refuses.
      headers: { 'x-csrf-token': session.csrfToken ?? 'none' },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return (await unwrap(request)).saved;
  };
  const isStaleToken = (error: unknown): boolean => error instanceof ApiError && error.code === 'csrf';

  return {
    send: (labels) =>
      post(labels).catch(async (error: unknown) => {
        if (!isStaleToken(error)) throw error;
        await refreshSession();
        return post(labels);
      }),
    refusalIn(error) {
      if (!(error instanceof ApiError) || !FINAL_STATUSES.includes(error.status) || isStaleToken(error)) return null;
      return isShutOut(error) ? i18next.t('judging:save.shutOut') : error.message;
    },
  };
}

// Queues outlive the screen, so that labels still go out after a change of page or a new sign-in.
const queues: OwnedQueue[] = [];
const changes = new Observable(0);
const changed = (): void => changes.replace(changes.snapshot() + 1);

/** The judging screen shows this queue's troubles, so the banner of every page does not repeat them. */
export const queueOnScreen = new Observable<LabelQueue | null>(null);

function queueNamed(name: string): LabelQueue {
  const known = queues.find((owned) => owned.name === name);
  if (known) return known.queue;
  const [user = '', role, campaign = '', task = ''] = name.split('/');
  const owner = { user, role: role as Role, campaign, task };
  const queue = new LabelQueue(transportFor(owner), labelStorage(name));
  queues.push({ name, owner, queue });
  queue.subscribe(changed);
  return queue;
}

export function queueFor({ user, role, campaign, task }: Owner): LabelQueue {
  return queueNamed([user, role, campaign, task].join('/'));
}

/** Everyone's queues in this browser. The component is drawn again whenever one changes. */
export function useQueues(): readonly OwnedQueue[] {
  useSyncExternalStore(changes.subscribe, changes.snapshot);
  return queues;
}

const mine = (): OwnedQueue[] => queues.filter(({ owner }) => owner.user === currentSession().user?.id);

/** How many labels of the person who is signed in the server does not have. */
export const countUnsaved = (): number => sum(mine(), ({ queue }) => queue.unsaved);

export const someAreFragile = (): boolean => queues.some(({ queue }) => queue.snapshot().fragile);

export function sendMyLabels(): void {
  for (const { queue } of mine()) {
    void queue.flush();
    void queue.recheck();
  }
}

storedQueues().forEach(queueNamed);
window.addEventListener('storage', () => {
  const before = queues.length;
  storedQueues().forEach(queueNamed);
  if (queues.length === before) return;
  changed();
  sendMyLabels();
});
window.addEventListener('online', sendMyLabels);

function warn(event: BeforeUnloadEvent): void {
  if (countUnsaved() > 0 || someAreFragile()) event.preventDefault();
}
window.addEventListener('beforeunload', warn);

/** For a page that is about to close, and has given its own warning. */
export const stopWarning = (): void => window.removeEventListener('beforeunload', warn);
