import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../../base/api/client';
import { useGet } from '../../../base/ui';
import { taskPath } from '../../../campaigns/paths';
import { organizes, type TaskScope, useTask } from '../../../campaigns/scope';

export const NUGGETS = '/api/campaigns/{campaign}/tasks/{task}/nuggets';

export type NuggetCount = Schemas['NuggetCount'];
export type Sheet = Schemas['NuggetSheet'];

export function useNuggetCounts(): UseQueryResult<NuggetCount[]> {
  return useGet(NUGGETS, { path: useTask().path });
}

/** Only organizers have any. */
export function useModelDrafts(question: string): Schemas['NuggetDraft'][] {
  const { path, task } = useTask();
  const params = { path: { ...path, question } };
  return useGet(`${NUGGETS}/drafts/{question}`, params, { enabled: organizes(task) }).data ?? [];
}

/** By question. */
export function useDraftCounts(): Map<string, number> {
  const { path, task } = useTask();
  const { data = [] } = useGet(`${NUGGETS}/drafts`, { path }, { enabled: organizes(task) });
  return new Map(data.map(({ question, drafts }) => [question, drafts]));
}

/** The list of questions, or the editor of one. */
export function nuggetsPage({ campaign, task }: TaskScope['path'], question?: string): string {
  return `${taskPath(campaign, task)}/nuggets${question === undefined ? '' : `?view=${encodeURIComponent(question)}`}`;
}

/** The first that has no nuggets after this one, going round to the start. */
export function nextWithout(counts: readonly NuggetCount[], current?: string): string | undefined {
  const at = counts.findIndex(({ id }) => id === current);
  return [...counts.slice(at + 1), ...counts.slice(0, Math.max(at, 0))].find(({ nuggets }) => nuggets === 0)?.id;
}
