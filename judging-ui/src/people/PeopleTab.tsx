import { Grid, Stack, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../api/client';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import { QueryBoundary } from '../shared/QueryBoundary';
import { InvitationsCard } from './InvitationsCard';
import { InviteCard } from './InviteCard';
import { usePeople } from './queries';

export function PeopleTab(): ReactElement {
  return (
    <QueryBoundary query={usePeople()}>
      {(people) => (
        <Grid gap="lg">
          <Grid.Col span={{ base: 12, md: 4 }}>
            <InviteCard people={people} />
          </Grid.Col>
          <Grid.Col span={{ base: 12, md: 8 }}>
            <Stack gap="lg">
              <MembersCard members={people.members} />
              {people.invitations.length > 0 && <InvitationsCard invitations={people.invitations} />}
            </Stack>
          </Grid.Col>
        </Grid>
      )}
    </QueryBoundary>
  );
}

function MembersCard({ members }: Pick<Schemas['People'], 'members'>): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  return (
    <Section title={t('members')}>
      {members.length === 0 ? (
        <Text c="dimmed">{t('noMember')}</Text>
      ) : (
        <ScrollingTable label={t('members')}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t('name')}</Table.Th>
              <Table.Th>{t('login')}</Table.Th>
              <Table.Th>{t('role')}</Table.Th>
              <Table.Th>{t('team')}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {members.map(({ id, name, login, roles, team }) => (
              <Table.Tr key={id}>
                <Table.Td fw={600}>{name}</Table.Td>
                <Table.Td>{login}</Table.Td>
                <Table.Td>{roles.map((role) => t(`shared:roles.${role}`)).join(', ')}</Table.Td>
                <Table.Td>{team}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </ScrollingTable>
      )}
    </Section>
  );
}
