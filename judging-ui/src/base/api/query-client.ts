import { QueryClient } from '@tanstack/react-query';
import { pageWork } from '../shared/unsaved';
import { isUnreachable } from './error';
import { forgetKept, recall } from './kept';
import type { Schemas } from './schemas';

/** `expired` means that the login has ended, and that its owner's page stays open because it holds unsaved work. */
export type Session = Schemas['Session'] & { expired?: true };

export const SESSION_KEY = ['session'] as const;
export const SIGNED_OUT: Session = { user: null, csrfToken: null };

// The server may be on this very machine, so requests go out even when the browser says it is offline.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: (failures, error) => failures < 2 && isUnreachable(error) },
    mutations: { networkMode: 'always' },
  },
});

/** Every query about a campaign starts with this key, so that one invalidation refreshes them all. */
export const campaignKey = (campaign: string): string[] => ['campaign', campaign];

export function taskKey({ campaign, task }: { campaign: string; task: string }): string[] {
  return [...campaignKey(campaign), 'task', task];
}

/** Loads again all that the page shows. */
export const refreshPage = (): Promise<void> => queryClient.invalidateQueries();

export function currentSession(): Session {
  return queryClient.getQueryData<Session>(SESSION_KEY) ?? SIGNED_OUT;
}

/** Records who is signed in. Nothing that was loaded for one person is ever shown to the next. */
export function setSession(session: Session): void {
  const before = currentSession();
  if (!session.user && before.user && pageWork.worstLoss()) {
    queryClient.setQueryData<Session>(SESSION_KEY, { user: before.user, csrfToken: null, expired: true });
    return;
  }
  if (session.user?.id !== before.user?.id) {
    queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
  }
  if (session.user?.id !== recall<Session['user']>('user')?.id) forgetKept();
  queryClient.setQueryData(SESSION_KEY, session);
  if (before.expired) void refreshPage();
}
