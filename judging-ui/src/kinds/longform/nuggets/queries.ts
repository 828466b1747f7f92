import type { UseQueryResult } from '@tanstack/react-query';
import type { Schemas } from '../../../base/api/client';
import { useGet } from '../../../base/ui';
import { taskPath } from '../../../campaigns/paths';
import { type TaskScope, useTask } from '../../../campaigns/scope';

export const NUGGETS = '/api/campaigns/{campaign}/tasks/{task}/nuggets';

export type NuggetCount = Schemas['NuggetCount'];
export type Sheet = Schemas['NuggetSheet'];

export function useNuggetCounts(): UseQueryResult<NuggetCount[]> {
  return useGet(NUGGETS, { path: useTask().path });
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
