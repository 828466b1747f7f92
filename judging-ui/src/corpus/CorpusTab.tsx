import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { PageLink, useUrlFilters } from '../base/ui';
import { taskPath } from '../campaigns/paths';
import { useTask } from '../campaigns/scope';
import { useQuestions } from '../questions/queries';
import { AuthoringDocument } from './AuthoringDocument';
import { CorpusSearch } from './CorpusSearch';
import { DocumentReader } from './DocumentReader';
import { CitedDocumentsTab } from './external/CitedDocumentsTab';

export function CorpusTab(): ReactElement {
  return useTask().task.hasCorpus ? <HostedCorpusTab /> : <CitedDocumentsTab />;
}

function HostedCorpusTab(): ReactElement {
  const { t } = useTranslation('corpus');
  const { campaign, task, path } = useTask();
  const url = useUrlFilters<'q' | 'document' | 'question'>();
  const view = { q: url.get('q'), document: url.get('document') };
  const question = useQuestions().data?.find(({ id }) => id === url.get('question'));
  return (
    <Stack gap="sm">
      {question && (
        <Text size="sm">
          {t('author.checking', { id: question.id, answers: question.answers?.join(' · ') || '—' })}
          {' · '}
          <PageLink to={`${taskPath(campaign.id, task.id)}/questions`} inherit>
            {t('author.back')}
          </PageLink>
        </Text>
      )}
      <CorpusSearch path={path} view={view} language={campaign.language} onView={url.set}>
        {(document) =>
          campaign.archived ? (
            <DocumentReader document={document} language={campaign.language} source={question?.source} />
          ) : (
            <AuthoringDocument document={document} question={question} />
          )
        }
      </CorpusSearch>
    </Stack>
  );
}
