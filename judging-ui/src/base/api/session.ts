import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from './client';
import { recallAfter } from './kept';
import { currentSession, type Session, SESSION_KEY, setSession } from './query-client';

export type User = NonNullable<Schemas['Session']['user']>;

async function readSession(): Promise<Session> {
  setSession(await unwrap(api.GET('/api/session')));
  return currentSession();
}

/** Gets the login's current CSRF token. Returns whether the same person is still signed in. */
export async function refreshSession(): Promise<boolean> {
  const before = currentSession().user?.id;
  const { user, expired } = await readSession();
  return !expired && user?.id === before;
}

export function useSession(): UseQueryResult<Session> {
  return useQuery({
    queryKey: SESSION_KEY,
    // A tab that was judging carries on without the network.
    queryFn: () =>
      readSession().catch((error: unknown) => ({ ...currentSession(), user: recallAfter<User>(error, 'user') })),
    staleTime: Infinity,
    // Another tab may have signed in as someone else.
    refetchOnWindowFocus: 'always',
    refetchOnReconnect: 'always',
  });
}

/** Pages are shown once the session is known, so null means signed out. */
export function useUser(): User | null {
  return useSession().data?.user ?? null;
}

export const canComeBack = ({ hasPassword, linked }: User): boolean => hasPassword || linked;
