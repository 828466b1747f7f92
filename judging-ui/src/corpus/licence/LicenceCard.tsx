import { Button, Code, Group, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { DataTable, DateTime, ErrorAlert, Hint, Markdown, QueryBoundary, Section, useGet } from '../../base/ui';
import { organizes, useTask } from '../../campaigns/scope';
import { useLicence } from './queries';

const ACCEPTANCES = '/api/campaigns/{campaign}/tasks/{task}/licence/acceptances';

export function LicenceCard(): ReactElement | null {
  const { t } = useTranslation('licence');
  const { campaign, task, path } = useTask();
  const { data: licence, error, refetch } = useLicence();
  const accept = useMutation({
    mutationFn: (sha256: string) => unwrap(api.POST(ACCEPTANCES, { params: { path }, body: { sha256 } })),
    onSettled: () => refetch(),
  });
  if (!licence) return <ErrorAlert error={error} title={t('title')} onRetry={() => void refetch()} />;
  if (licence.text === '') return null;
  return (
    <Section title={t('title')}>
      <Markdown lang={campaign.language}>{licence.text}</Markdown>
      <ErrorAlert error={accept.error} />
      {organizes(task) && <Acceptances />}
      {licence.acceptedAt && (
        <Text size="sm" role="status">
          {t('accepted')} <DateTime value={licence.acceptedAt} />
        </Text>
      )}
      {!licence.acceptedAt && task.roles.includes('participant') && (
        <Group>
          <Button loading={accept.isPending} onClick={() => accept.mutate(licence.sha256)}>
            {t('accept')}
          </Button>
          <Hint>{t('recorded')}</Hint>
        </Group>
      )}
    </Section>
  );
}

function Acceptances(): ReactElement {
  const { t } = useTranslation('licence');
  const { path } = useTask();
  const query = useGet(ACCEPTANCES, { path });
  return (
    <>
      <Title order={3}>{t('acceptances')}</Title>
      <QueryBoundary query={query}>
        {(acceptances) => (
          <DataTable
            label={t('acceptances')}
            rows={acceptances}
            empty={t('none')}
            columns={[
              { header: t('person'), cell: ({ name }) => name },
              { header: t('team'), cell: ({ team }) => team },
              { header: t('when'), cell: ({ acceptedAt }) => <DateTime value={acceptedAt} /> },
              {
                header: t('text'),
                cell: ({ current, sha256 }) => (
                  <>
                    {t(current ? 'current' : 'earlier')} <Code title={sha256}>{sha256.slice(0, 12)}</Code>
                  </>
                ),
              },
            ]}
          />
        )}
      </QueryBoundary>
    </>
  );
}
