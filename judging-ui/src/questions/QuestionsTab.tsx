import { Button, Group, SegmentedControl, Stack } from '@mantine/core';
import { LockIcon, PlusIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink, DateTime, EmptyState, QueryBoundary, useUrlFilters } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { organizes, useTask } from '../campaigns/scope';
import { type ListedQuestion, useQuestions, useReports } from './queries';
import { QuestionDialog } from './QuestionDialog';
import { QuestionTable } from './QuestionTable';
import { QuestionReports } from './QuestionReports';
import { TypeMix } from './TypeMix';
import { hasTypes, useKind } from '../kinds/queries';

export function QuestionsTab(): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, task } = useTask();
  const { questionsAt, questionsReleased } = task.timeline;
  if (organizes(task) || questionsReleased) return <QuestionViews />;
  const when = questionsAt && (
    <>
      {t('releasedOn')} <DateTime value={questionsAt} timeZone={campaign.timezone} />
    </>
  );
  return <EmptyState icon={LockIcon} title={t('embargo')} description={when} />;
}

function QuestionViews(): ReactElement {
  const { t } = useTranslation('questions');
  const { campaign, task } = useTask();
  const kind = useKind();
  const editable = organizes(task);
  const url = useUrlFilters<'view' | 'edit'>();
  const [adding, setAdding] = useState(false);
  const query = useQuestions();
  const reports = useReports().data ?? [];
  const view = url.get('view') === 'reports' ? 'reports' : 'questions';
  const reportsLabel = editable
    ? t('reports.open', { number: reports.filter(({ closed }) => !closed).length })
    : t('reports.ours', { number: reports.length });
  const views = [
    { value: 'questions', label: t('all') },
    { value: 'reports', label: reportsLabel },
  ];
  const edited = editable ? query.data?.find(({ id }) => id === url.get('edit')) : undefined;

  const list = (questions: ListedQuestion[]): ReactElement =>
    questions.length === 0 ? (
      <EmptyState title={t('none')} description={editable && t('howToAdd')} />
    ) : (
      <>
        {editable && hasTypes(task) && <TypeMix />}
        <QuestionTable questions={questions} withKey={editable && kind?.key !== undefined} />
      </>
    );

  return (
    <Stack>
      <Group justify="space-between">
        <SegmentedControl
          aria-label={t('view')}
          data={views}
          value={view}
          onChange={(next) => url.set({ view: next === 'reports' ? next : '' })}
        />
        {editable && !campaign.archived && (
          <Group>
            <ButtonLink to={`${taskPath(campaign.id, task.id)}/settings/questions`} variant="default">
              {t('upload')}
            </ButtonLink>
            <Button leftSection={<PlusIcon size={16} aria-hidden />} onClick={() => setAdding(true)}>
              {t('add')}
            </Button>
          </Group>
        )}
      </Group>
      <QueryBoundary query={query}>
        {(questions) => (view === 'reports' ? <QuestionReports questions={questions} /> : list(questions))}
      </QueryBoundary>
      {adding && <QuestionDialog onClose={() => setAdding(false)} />}
      {edited && <QuestionDialog key={edited.id} question={edited} onClose={() => url.set({ edit: '' })} />}
    </Stack>
  );
}
