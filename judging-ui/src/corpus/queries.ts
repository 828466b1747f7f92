import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../base/api/client';
import { useGet } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import type { TaskScope } from '../campaigns/scope';

export type TaskPath = TaskScope['path'];
export type Source = Schemas['QuestionSource'];
export type CorpusDocument = Schemas['CorpusDocument'];
export type Found = Schemas['SearchResults'];

export const MOST_HITS = 30;
const ROUTE = '/api/campaigns/{campaign}/tasks/{task}/corpus';

/** Asks again for as long as the corpus is being indexed. */
export function useSearch(path: TaskPath, q: string): UseQueryResult<Found> {
  return useGet(
    `${ROUTE}/search`,
    { path, query: { q, limit: MOST_HITS } },
    { refetchInterval: ({ state }) => (state.data?.indexing ? 1000 : false) },
  );
}

export function useDocument(path: TaskPath, id: string, q: string): UseQueryResult<CorpusDocument> {
  return useGet(`${ROUTE}/document`, { path, query: { id, q } });
}

export const corpusPage = (
  { campaign, task }: TaskPath,
  view: Partial<Record<'q' | 'document' | 'question', string>>,
): string => `${taskPath(campaign, task)}/corpus?${new URLSearchParams(view)}`;
