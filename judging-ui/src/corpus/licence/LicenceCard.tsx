import { Button, Code, Group, Table, Text, Title } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, unwrap } from '../../base/api/client';
import { organizes, taskKey, useTask } from '../../campaigns/scope';
import { ScrollingTable } from '../../campaigns/ScrollingTable';
import { Section } from '../../campaigns/Section';
import { DateTime } from '../../base/shared/DateTime';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { Markdown } from '../../base/shared/Markdown';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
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
          <Text size="sm" c="dimmed">
            {t('recorded')}
          </Text>
        </Group>
      )}
    </Section>
  );
}

function Acceptances(): ReactElement {
  const { t } = useTranslation('licence');
  const { path } = useTask();
  const query = useQuery({
    queryKey: [...taskKey(path), 'licence-acceptances'],
    queryFn: () => unwrap(api.GET(ACCEPTANCES, { params: { path } })),
  });
  return (
    <>
      <Title order={3}>{t('acceptances')}</Title>
      <QueryBoundary query={query}>
        {(acceptances) =>
          acceptances.length === 0 ? (
            <Text size="sm" c="dimmed">
              {t('none')}
            </Text>
          ) : (
            <ScrollingTable label={t('acceptances')}>
              <Table.Thead>
                <Table.Tr>
                  {(['person', 'team', 'when', 'text'] as const).map((column) => (
                    <Table.Th key={column}>{t(column)}</Table.Th>
                  ))}
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {acceptances.map(({ name, login, team, acceptedAt, current, sha256 }) => (
                  <Table.Tr key={`${login} ${sha256}`}>
                    <Table.Td>{name}</Table.Td>
                    <Table.Td>{team}</Table.Td>
                    <Table.Td>
                      <DateTime value={acceptedAt} />
                    </Table.Td>
                    <Table.Td>
                      {t(current ? 'current' : 'earlier')} <Code title={sha256}>{sha256.slice(0, 12)}</Code>
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </ScrollingTable>
          )
        }
      </QueryBoundary>
    </>
  );
}
