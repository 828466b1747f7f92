import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import i18next from 'i18next';
import { api, type Schemas, unwrap } from '../base/api/client';
import { campaignKey, organizes, taskKey, useTask } from '../campaigns/scope';
import { notifySuccess } from '../base/shared/notify';

export type Question = Schemas['Question'];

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
  return useQuery({
    queryKey: [...taskKey(path), 'question-reports'],
    queryFn: () => unwrap(api.GET(`${TASK_ROUTE}/question-reports`, { params: { path } })),
  });
}

interface QuestionSaving {
  refresh: () => Promise<void>;
  onSaved: (outcome: Schemas['QuestionEditOutcome']) => void;
}

/** What follows any edit. Scores, announcements and the home page all follow the questions, so all are refreshed. */
export function useQuestionSaving(onDone: () => void): QuestionSaving {
  const { campaign } = useTask();
  const queryClient = useQueryClient();
  return {
    refresh: () => queryClient.invalidateQueries({ queryKey: campaignKey(campaign.id) }),
    onSaved({ consequences }): void {
      notifySuccess([i18next.t('questions:saved'), ...consequences].join(' '));
      onDone();
    },
  };
}
