import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useMatch, useParams } from 'react-router';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey } from '../../campaigns/scope';
import type { TaskResults } from '../columns';
import { type Source, useResultsView } from '../view';

export type Statistics = Schemas['ResultStatistics'];

type Params = { path: { campaign: string }; query: Source & { task: string } };

export function useResultQuery<Data>(
  task: string,
  key: unknown[],
  load: (params: Params) => Promise<Data>,
  enabled = true,
): UseQueryResult<Data> {
  const { campaign = '' } = useParams();
  const query = { task, ...useResultsView().source };
  return useQuery({
    enabled,
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryKey: [...campaignKey(campaign), 'analysis', query, ...key],
    queryFn: () => load({ path: { campaign }, query }),
  });
}

/** These figures take long to compute, so they are loaded again only when a score moves. */
const stateOf = ({ runs, live, published }: TaskResults): unknown[] => [
  live || published?.number,
  runs.map(({ id, standing, scores }) => [
    id,
    standing,
    scores.reduce((sum, one) => sum + (one.value ?? 0) + (one.upper ?? 0), 0),
  ]),
];

export function useStatistics(task: TaskResults): UseQueryResult<Statistics> {
  const isPublic = useMatch('/public/*') !== null;
  const load = (params: Params): Promise<Statistics> =>
    unwrap(
      isPublic
        ? api.GET('/api/public/{campaign}/statistics', { params })
        : api.GET('/api/campaigns/{campaign}/results/statistics', { params }),
    );
  return useResultQuery(task.id, ['statistics', isPublic, stateOf(task)], load, task.runs.length > 0);
}

export function useMatrix(task: TaskResults): UseQueryResult<Schemas['ResultMatrix']> {
  return useResultQuery(task.id, ['matrix', stateOf(task)], (params) =>
    unwrap(api.GET('/api/campaigns/{campaign}/results/matrix', { params })),
  );
}

export function useComparison(task: TaskResults, a: string, b: string): UseQueryResult<Schemas['Significance']> {
  const load = ({ path, query }: Params): Promise<Schemas['Significance']> =>
    unwrap(api.GET('/api/campaigns/{campaign}/results/comparison', { params: { path, query: { ...query, a, b } } }));
  return useResultQuery(task.id, ['comparison', a, b, stateOf(task)], load, a !== b);
}

export function useVariants(task: TaskResults): UseQueryResult<Schemas['Variants']> {
  return useResultQuery(task.id, ['variants', stateOf(task)], (params) =>
    unwrap(api.GET('/api/campaigns/{campaign}/results/variants', { params })),
  );
}

export function useDiagnostics(task: TaskResults): UseQueryResult<Schemas['Diagnostics']> {
  return useResultQuery(task.id, ['diagnostics', stateOf(task)], ({ path }) =>
    unwrap(
      api.GET('/api/campaigns/{campaign}/tasks/{task}/diagnostics', { params: { path: { ...path, task: task.id } } }),
    ),
  );
}

export function useFunnel(task: string, run: string): UseQueryResult<Schemas['Funnel']> {
  return useResultQuery(task, ['funnel', run], ({ path, query }) =>
    unwrap(
      api.GET('/api/campaigns/{campaign}/results/runs/{run}/funnel', { params: { path: { ...path, run }, query } }),
    ),
  );
}

export function useGrounds(
  task: string,
  run: string,
  question: string,
  enabled: boolean,
): UseQueryResult<Schemas['ResponseJudgments']> {
  const load = ({ path, query }: Params): Promise<Schemas['ResponseJudgments']> =>
    unwrap(
      api.GET('/api/campaigns/{campaign}/results/runs/{run}/judgments', {
        params: { path: { ...path, run }, query: { ...query, question } },
      }),
    );
  return useResultQuery(task, ['judgments', run, question], load, enabled);
}
