import { Table, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../accounts/fields';
import { api, type Schemas, unwrap } from '../api/client';
import { campaignKey, useCampaign } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { QueryBoundary } from '../shared/QueryBoundary';
import { useRefresh } from './queries';
import { RowAction } from './RowAction';
import { ActionsCell, RowTable } from './RowTable';

export function TeamsCard({ members }: Pick<Schemas['People'], 'members'>): ReactElement {
  const { t } = useTranslation('people');
  const campaign = useCampaign().id;
  const query = useQuery({
    queryKey: [...campaignKey(campaign), 'teams'],
    queryFn: () => unwrap(api.GET('/api/campaigns/{campaign}/teams', { params: { path: { campaign } } })),
  });
  return (
    <Section title={t('teams.title')}>
      <QueryBoundary query={query}>
        {(teams) => (
          <RowTable label={t('teams.title')} columns={[t('name'), t('members')]}>
            {teams.map((team) => (
              <TeamRow key={team.id} team={team} size={members.filter((member) => member.team === team.name).length} />
            ))}
          </RowTable>
        )}
      </QueryBoundary>
    </Section>
  );
}

function TeamRow({ team, size }: { team: Schemas['Team']; size: number }): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id, team: team.id } };
  const refresh = useRefresh();
  const [name, setName] = useState(team.name);
  const rename = (): Promise<void> =>
    unwrap(api.PATCH('/api/campaigns/{campaign}/teams/{team}', { params, body: { name } })).then(refresh);
  const remove = (): Promise<void> =>
    unwrap(api.DELETE('/api/campaigns/{campaign}/teams/{team}', { params })).then(refresh);
  return (
    <Table.Tr>
      <Table.Td fw={600}>{team.name}</Table.Td>
      <Table.Td>{size}</Table.Td>
      <ActionsCell>
        <RowAction label={t('teams.rename')} title={t('teams.renameNamed', { name: team.name })} act={rename}>
          <TextInput
            label={t('teams.newName')}
            description={t('teams.renameHelp')}
            maxLength={MAX_LENGTH}
            value={name}
            onChange={({ target }) => setName(target.value)}
          />
        </RowAction>
        {size === 0 && (
          <RowAction danger label={t('teams.delete')} title={t('teams.deleteNamed', { name: team.name })} act={remove}>
            {t('teams.deleteHelp')}
          </RowAction>
        )}
      </ActionsCell>
    </Table.Tr>
  );
}
