import { Button, Stack, Table, TextInput } from '@mantine/core';
import { isNotEmpty } from '@mantine/form';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../../accounts/fields';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { campaignKey, useCampaign } from '../scope';
import { Section } from '../Section';
import { FormButtons } from '../../questions/FormButtons';
import { ConflictAlert } from '../../base/shared/ConflictAlert';
import { Dialog } from '../../base/shared/Dialog';
import { QueryBoundary } from '../../base/shared/QueryBoundary';
import { useEdit } from '../../base/shared/use-edit';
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
  const [renaming, setRenaming] = useState(false);
  const remove = (): Promise<void> =>
    unwrap(api.DELETE('/api/campaigns/{campaign}/teams/{team}', { params })).then(refresh);
  return (
    <Table.Tr>
      <Table.Td fw={600}>{team.name}</Table.Td>
      <Table.Td>{size}</Table.Td>
      <ActionsCell>
        <Button
          variant="subtle"
          size="compact-sm"
          aria-label={t('teams.renameNamed', { name: team.name })}
          onClick={() => setRenaming(true)}
        >
          {t('teams.rename')}
        </Button>
        {renaming && <RenameDialog team={team} onClose={() => setRenaming(false)} />}
        {size === 0 && !team.hasRuns && (
          <RowAction danger label={t('teams.delete')} title={t('teams.deleteNamed', { name: team.name })} act={remove}>
            {t('teams.deleteHelp')}
          </RowAction>
        )}
      </ActionsCell>
    </Table.Tr>
  );
}

function RenameDialog({ team, onClose }: { team: Schemas['Team']; onClose: () => void }): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id, team: team.id } };
  const { form, ...saving } = useEdit({
    stored: { name: team.name },
    formOf: (stored) => stored,
    fieldsOf: (values) => values,
    validate: { name: isNotEmpty(t('required')) },
    async send(body) {
      if ('name' in body) await unwrap(api.PATCH('/api/campaigns/{campaign}/teams/{team}', { params, body }));
    },
    refresh: useRefresh(),
    onSaved: onClose,
  });
  return (
    <Dialog opened title={t('teams.renameNamed', { name: team.name })} unsaved={saving.unsaved} onClose={onClose}>
      <form onSubmit={saving.submit}>
        <Stack>
          <TextInput
            label={t('teams.newName')}
            description={t('teams.renameHelp')}
            maxLength={MAX_LENGTH}
            data-autofocus
            {...form.getInputProps('name')}
          />
          <ConflictAlert saving={saving} nameField={() => ({ label: t('name') })} />
          <FormButtons label={t('teams.rename')} mutation={saving} onCancel={onClose} />
        </Stack>
      </form>
    </Dialog>
  );
}
