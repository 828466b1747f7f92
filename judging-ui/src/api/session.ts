import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas, unwrap } from './client';
import { SESSION_KEY, setSession } from './query-client';

export type User = NonNullable<Schemas['Session']['user']>;

export function useSession(): UseQueryResult<Schemas['Session']> {
  return useQuery({
    queryKey: SESSION_KEY,
    async queryFn() {
      const session = await unwrap(api.GET('/api/session'));
      setSession(session);
      return session;
    },
    staleTime: Infinity,
    // Another tab may have signed in as someone else.
    refetchOnWindowFocus: 'always',
  });
}

/** Pages are shown once the session is known, so null means signed out. */
export function useUser(): User | null {
  return useSession().data?.user ?? null;
}
