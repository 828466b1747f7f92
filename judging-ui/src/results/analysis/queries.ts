import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { useMatch, useParams } from 'react-router';
import { sum } from '../../../../src/evaluation/collections';
import type { Schemas } from '../../base/api/client';
import { useGet } from '../../base/ui';
import type { Column, Score, TaskResults } from '../columns';
import { type Source, useResultsView } from '../view';

type Query = Source & { task: string };

export const RESULTS = '/api/campaigns/{campaign}/results';

/** Names the figures that the page shows of a task: the live ones, or those of a publication. */
export function useFigures(task: string): { path: { campaign: string }; query: Query } {
  const { campaign = '' } = useParams();
  return { path: { campaign }, query: { task, ...useResultsView().source } };
}

/** These figures take long to compute, so they are loaded again only when a score moves. */
export function whenScoresMove({ runs, live, published, updating }: TaskResults, enabled = true): object {
  const total = (one: Score): number => (one.value ?? 0) + (one.upper ?? 0) + (one.sampled?.low ?? 0);
  const sums = runs.map(({ id, standing, scores }) => [id, standing, sum(scores, total)]);
  const dependsOn = [live || published?.number, sums];
  return { enabled: enabled && !updating, gcTime: 0, placeholderData: keepPreviousData, dependsOn };
}

export function useStatistics(task: TaskResults): UseQueryResult<Schemas['ResultStatistics']> {
  const route = useMatch('/public/*') ? '/api/public/{campaign}/statistics' : (`${RESULTS}/statistics` as const);
  return useGet(route, useFigures(task.id), whenScoresMove(task, task.runs.length > 0));
}

/** One column's scores by question, for those runs or for all. */
export function useMatrix(task: TaskResults, column: Column, runs?: string[]): UseQueryResult<Schemas['ResultMatrix']> {
  const { path, query } = useFigures(task.id);
  const wanted = { unit: column.unit, measure: column.measure.name, runs: runs?.join(',') };
  return useGet(`${RESULTS}/matrix`, { path, query: { ...query, ...wanted } }, whenScoresMove(task));
}

export function useDiagnostics(task: TaskResults): UseQueryResult<Schemas['Diagnostics']> {
  const path = { ...useFigures(task.id).path, task: task.id };
  return useGet('/api/campaigns/{campaign}/tasks/{task}/diagnostics', { path }, whenScoresMove(task));
}

/** The parameters of a route about one run. */
export function useRunParams(task: string, run: string): { path: { campaign: string; run: string }; query: Query } {
  const { path, query } = useFigures(task);
  return { path: { ...path, run }, query };
}
