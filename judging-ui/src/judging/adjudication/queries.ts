import { useMutation, type UseMutationResult, useQuery, type UseQueryResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, ApiError, type Schemas, unwrap } from '../../base/api/client';
import { taskPath } from '../../campaigns/paths';
import { taskKey, type TaskScope, useTask } from '../../campaigns/scope';
import { randomId } from '../../base/shared/random-id';

type Path = TaskScope['path'];

export type Decision = Omit<Schemas['NewLabel'], 'id'>;

export const ADJUDICATION = '/api/campaigns/{campaign}/tasks/{task}/adjudication';
/** What is on the screen must not move between a look and a key press. */
export const STEADY = { gcTime: 0, refetchOnWindowFocus: false, refetchOnReconnect: false };

const viewKey = (path: Path, question: string): string[] => [...taskKey(path), 'adjudication', question];

export const questionPage = (path: Path, page: string, question: string): string =>
  `${taskPath(path.campaign, path.task)}/verdicts/${page}?${new URLSearchParams({ question })}`;

/** `View` is what the adjudicator gets in the task's form. */
export function useQuestionView<View>(question: string): UseQueryResult<View> {
  const { path } = useTask();
  return useQuery({
    ...STEADY,
    queryKey: viewKey(path, question),
    queryFn: async () => {
      // With an empty id, the address would be that of the list of questions.
      if (question === '') throw new ApiError(404, 'not-found', i18next.t('adjudication:noQuestion'));
      const params = { path: { ...path, question } };
      return (await unwrap(api.GET(`${ADJUDICATION}/questions/{question}`, { params }))) as View;
    },
  });
}

/** It stays pending until the view shows the new verdicts. */
export function useDecide<View>(question: string): UseMutationResult<View | undefined, Error, Decision[]> {
  const { path } = useTask();
  return useMutation({
    async mutationFn(decisions, { client }) {
      const labels = decisions.map((decision) => ({ ...decision, id: randomId() }));
      await unwrap(api.POST(`${ADJUDICATION}/labels`, { params: { path }, body: { labels } }));
      const queryKey = viewKey(path, question);
      await client.invalidateQueries({ queryKey });
      return client.getQueryData<View>(queryKey);
    },
  });
}

export function useCheck(): UseMutationResult<unknown, Error, { check: string; checked: boolean }> {
  const { path } = useTask();
  return useMutation({
    mutationFn({ check, checked }) {
      const options = { params: { path: { ...path, check } } };
      const route = `${ADJUDICATION}/checks/{check}` as const;
      return unwrap(checked ? api.PUT(route, options) : api.DELETE(route, options));
    },
  });
}
