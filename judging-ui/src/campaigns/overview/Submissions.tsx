import { Anchor, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router';
import type { Schemas } from '../../base/api/client';
import { taskPath } from '../paths';
import { useCampaign } from '../scope';
import { ScrollingTable } from '../ScrollingTable';
import { Section } from '../Section';

export function Submissions({ overview: { teams, tasks } }: { overview: Schemas['CampaignOverview'] }): ReactElement {
  const { t } = useTranslation('overview');
  const campaign = useCampaign();
  return (
    <Section title={t('submissions.title')}>
      {teams.length === 0 ? (
        <Text c="dimmed">{t('submissions.noTeam')}</Text>
      ) : (
        <ScrollingTable label={t('submissions.title')}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t('submissions.team')}</Table.Th>
              {tasks.map(({ id, title }) => (
                <Table.Th key={id}>
                  <Anchor component={Link} to={`${taskPath(campaign.id, id)}/runs`} inherit>
                    {title}
                  </Anchor>
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {teams.map((team) => (
              <Table.Tr key={team}>
                <Table.Th scope="row">{team}</Table.Th>
                {tasks.map(({ id, runs }) => {
                  const names = runs
                    .filter((run) => run.team === team)
                    .map(({ name, standing }) =>
                      standing === 'official' ? name : t(`submissions.${standing}`, { name }),
                    );
                  return (
                    <Table.Td key={id} c={names.length === 0 ? 'dimmed' : undefined}>
                      {names.join(', ') || t('submissions.noRun')}
                    </Table.Td>
                  );
                })}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </ScrollingTable>
      )}
    </Section>
  );
}
