import { TextInput } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../../accounts/fields';
import { api, type Schemas, unwrap } from '../../base/api/client';
import {
  ConfirmButton,
  ConflictAlert,
  DataTable,
  FormDialog,
  QueryBoundary,
  required,
  RowButton,
  Section,
  useEdit,
  useGet,
} from '../../base/ui';
import { useCampaign } from '../scope';

export function TeamsCard({ members }: Pick<Schemas['People'], 'members'>): ReactElement {
  const { t } = useTranslation('people');
  const campaign = useCampaign().id;
  const query = useGet('/api/campaigns/{campaign}/teams', { path: { campaign } });
  const sizeOf = ({ name }: Schemas['Team']): number => members.filter(({ team }) => team === name).length;
  return (
    <Section title={t('teams.title')}>
      <QueryBoundary query={query}>
        {(teams) => (
          <DataTable
            label={t('teams.title')}
            rows={teams}
            keyOf={({ id }) => id}
            columns={[
              { header: t('name'), fw: 600, cell: ({ name }) => name },
              { header: t('members'), cell: sizeOf },
            ]}
            actions={(team) => <TeamActions team={team} size={sizeOf(team)} />}
          />
        )}
      </QueryBoundary>
    </Section>
  );
}

function TeamActions({ team, size }: { team: Schemas['Team']; size: number }): ReactElement {
  const { t } = useTranslation('people');
  const { name } = team;
  const params = { path: { campaign: useCampaign().id, team: team.id } };
  const [renaming, setRenaming] = useState(false);
  const remove = (): Promise<unknown> => unwrap(api.DELETE('/api/campaigns/{campaign}/teams/{team}', { params }));

  return (
    <>
      <RowButton name={t('teams.renameNamed', { name })} onClick={() => setRenaming(true)}>
        {t('teams.rename')}
      </RowButton>
      {renaming && <RenameDialog team={team} onClose={() => setRenaming(false)} />}
      {size === 0 && !team.hasRuns && (
        <ConfirmButton danger label={t('teams.delete')} title={t('teams.deleteNamed', { name })} act={remove}>
          {t('teams.deleteHelp')}
        </ConfirmButton>
      )}
    </>
  );
}

function RenameDialog({ team, onClose }: { team: Schemas['Team']; onClose: () => void }): ReactElement {
  const { t } = useTranslation('people');
  const params = { path: { campaign: useCampaign().id, team: team.id } };
  const { form, ...saving } = useEdit({
    stored: { name: team.name },
    validate: { name: required },
    async send(body) {
      if ('name' in body) await unwrap(api.PATCH('/api/campaigns/{campaign}/teams/{team}', { params, body }));
    },
    onSaved: onClose,
  });
  return (
    <FormDialog
      title={t('teams.renameNamed', { name: team.name })}
      action={saving}
      label={t('teams.rename')}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <TextInput
        label={t('teams.newName')}
        description={t('teams.renameHelp')}
        maxLength={MAX_LENGTH}
        data-autofocus
        {...form.getInputProps('name')}
      />
      <ConflictAlert saving={saving} nameField={() => ({ label: t('name') })} />
    </FormDialog>
  );
}
