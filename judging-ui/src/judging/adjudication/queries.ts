import {
  useMutation,
  type UseMutationResult,
  useQuery,
  useQueryClient,
  type UseQueryResult,
} from '@tanstack/react-query';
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

export const adjudicationKey = (path: Path, ...more: unknown[]): unknown[] => [
  ...taskKey(path),
  'adjudication',
  ...more,
];

export const questionPage = (path: Path, page: 'items' | 'classes', question: string): string =>
  `${taskPath(path.campaign, path.task)}/verdicts/${page}?${new URLSearchParams({ question })}`;

/** `QuestionView` is the adjudicator's view in the task's form. */
export function useQuestionView<QuestionView>(question: string): UseQueryResult<QuestionView> {
  const { path } = useTask();
  return useQuery({
    ...STEADY,
    queryKey: adjudicationKey(path, 'view', question),
    queryFn: async () => {
      // With an empty id, the address would be that of the list of questions.
      if (question === '') throw new ApiError(404, 'not-found', i18next.t('adjudication:noQuestion'));
      const params = { path: { ...path, question } };
      return (await unwrap(api.GET(`${ADJUDICATION}/questions/{question}`, { params }))) as QuestionView;
    },
  });
}

/** It stays pending until the view shows the new verdicts. */
export function useDecide<QuestionView>(
  question: string,
): UseMutationResult<QuestionView | undefined, Error, Decision[]> {
  const { path } = useTask();
  const client = useQueryClient();
  return useMutation({
    async mutationFn(decisions) {
      const labels = decisions.map((decision) => ({ ...decision, id: randomId() }));
      await unwrap(api.POST(`${ADJUDICATION}/labels`, { params: { path }, body: { labels } }));
      const queryKey = adjudicationKey(path, 'view', question);
      await client.invalidateQueries({ queryKey });
      return client.getQueryData<QuestionView>(queryKey);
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
