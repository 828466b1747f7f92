import { IconLock } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../api/client';
import { organizes, taskKey, useTask } from '../campaigns/scope';
import { DateTime } from '../shared/DateTime';
import { EmptyState } from '../shared/EmptyState';
import { QueryBoundary } from '../shared/QueryBoundary';
import { type ListedQuestion, QuestionTable } from './QuestionTable';

export function QuestionsTab(): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, task, path } = useTask();
  const { questionsAt, questionsReleased } = task.timeline;
  const withKey = organizes(task);
  const mayRead = withKey || questionsReleased;
  const query = useQuery({
    queryKey: [...taskKey(path), 'questions', { withKey }],
    queryFn: (): Promise<ListedQuestion[]> =>
      withKey
        ? unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/questions', { params: { path } }))
        : unwrap(api.GET('/api/campaigns/{campaign}/tasks/{task}/released-questions', { params: { path } })),
    enabled: mayRead,
  });

  if (!mayRead) {
    const when = questionsAt && (
      <>
        {t('releasedOn')} <DateTime value={questionsAt} timeZone={campaign.timezone} />
      </>
    );
    return <EmptyState icon={IconLock} title={t('embargo')} description={when} />;
  }
  return (
    <QueryBoundary query={query}>
      {(questions) => <QuestionTable questions={questions} withKey={withKey} />}
    </QueryBoundary>
  );
}
