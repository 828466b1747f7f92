import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { notifySuccess, useGet } from '../base/ui';
import { organizes, taskKey, useTask } from '../campaigns/scope';
import type { TaskPath } from '../corpus/queries';

type Question = Schemas['Question'];
type Outcome = Schemas['QuestionEditOutcome'];

/** Teams get only the first four fields, those that their kind releases, and a withdrawal's reason. */
export type ListedQuestion = Pick<Question, 'id' | 'text' | 'type' | 'expectedCount'> &
  Partial<Question> &
  Pick<Schemas['ListedQuestion'], 'fields'>;

export const TASK_ROUTE = '/api/campaigns/{campaign}/tasks/{task}';

export function useQuestions(): UseQueryResult<ListedQuestion[]> {
  const { task, path } = useTask();
  const withKey = organizes(task);
  return useQuery({
    queryKey: [...taskKey(path), 'questions', { withKey }],
    queryFn: (): Promise<ListedQuestion[]> =>
      withKey
        ? unwrap(api.GET(`${TASK_ROUTE}/questions`, { params: { path } }))
        : unwrap(api.GET(`${TASK_ROUTE}/released-questions`, { params: { path } })),
  });
}

export function useReports(): UseQueryResult<Schemas['QuestionReport'][]> {
  const { path } = useTask();
  return useGet(`${TASK_ROUTE}/question-reports`, { path });
}

export function editQuestion(task: TaskPath, question: string, body: Schemas['QuestionEdit']): Promise<Outcome> {
  return unwrap(api.PATCH(`${TASK_ROUTE}/questions/{question}`, { params: { path: { ...task, question } }, body }));
}

/** Says that an edit is saved, and what it led to. */
export function notifySaved({ consequences }: Outcome): void {
  notifySuccess([i18next.t('setup:saved'), ...consequences].join(' '));
}
