import { useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { ClientPathsWithMethod, MethodResponse } from 'openapi-fetch';
import type { paths } from '../../../../src/cli/remote/api.generated';
import { api, unwrap } from './client';
import { campaignKey, taskKey } from './query-client';

type GetRoute = ClientPathsWithMethod<typeof api, 'get'>;
type Data<Route extends GetRoute> = MethodResponse<typeof api, 'get', Route>;

interface Options<Loaded> extends Omit<UseQueryOptions<Loaded>, 'queryKey' | 'queryFn'> {
  /** What the reply also depends on: it is loaded again when one of these changes. */
  dependsOn?: unknown[];
}

/** Loads a route of the API. The reply is cached under its campaign and its task, if the path names them. */
export function useGet<Route extends GetRoute>(
  route: Route,
  params: paths[Route]['get']['parameters'],
  { dependsOn = [], ...options }: Options<Data<Route>> = {},
): UseQueryResult<Data<Route>> {
  const { campaign = '', task } = (params.path ?? {}) as { campaign?: string; task?: string };
  const scope = task ? taskKey({ campaign, task }) : campaignKey(campaign);
  return useQuery({
    ...options,
    queryKey: [...scope, route, params, ...dependsOn],
    // The signature has checked `params`, but TypeScript cannot match them to a route that is not yet known.
    queryFn: () => unwrap(api.GET(route, { params } as never)) as Promise<Data<Route>>,
  });
}
