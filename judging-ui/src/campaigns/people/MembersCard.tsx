import { Badge, Checkbox, Stack } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useUser } from '../../base/api/session';
import {
  ConfirmButton,
  ConflictAlert,
  DataTable,
  EvenIfArchived,
  type FieldName,
  FormDialog,
  required,
  RowButton,
  Section,
  type TableColumn,
  useEdit,
} from '../../base/ui';
import { useCampaign } from '../scope';
import { Person, Roles } from './cells';
import { ROLES, useLeave } from './queries';
import { TeamField } from './TeamField';

type Member = Schemas['People']['members'][number];
const MEMBER = '/api/campaigns/{campaign}/people/{member}';

export function MembersCard({ members }: { members: Member[] }): ReactElement {
  const { t } = useTranslation('people');
  const campaign = useCampaign().id;
  const me = useUser()?.id;
  const leave = useLeave();
  const [edited, setEdited] = useState<Member | null>(null);

  async function remove(member: string): Promise<void> {
    await unwrap(api.DELETE(MEMBER, { params: { path: { campaign, member } } }));
    if (member === me) await leave();
  }

  const columns: TableColumn<Member>[] = [
    { header: t('name'), cell: ({ name, login }) => <Person name={name} address={login} /> },
    { header: t('role'), cell: (member) => <Roles {...member} /> },
    {
      header: t('team'),
      cell: ({ team, sawKey }) => (
        <>
          <div>{team}</div>
          {team && sawKey && <Badge color="red">{t('member.sawKey')}</Badge>}
        </>
      ),
    },
  ];
  const actions = (member: Member): ReactElement => (
    <>
      <RowButton name={t('member.editNamed', { name: member.name })} onClick={() => setEdited(member)}>
        {t('member.edit')}
      </RowButton>
      <EvenIfArchived>
        <ConfirmButton
          danger
          label={t('member.remove')}
          title={t('member.removeNamed', { name: member.name })}
          act={() => remove(member.id)}
        >
          {t('member.removeHelp')}
        </ConfirmButton>
      </EvenIfArchived>
    </>
  );

  return (
    <Section title={t('members')}>
      <DataTable
        label={t('members')}
        rows={members}
        keyOf={({ id }) => id}
        empty={t('noMember')}
        columns={columns}
        actions={actions}
      />
      {edited && <MemberDialog member={edited} onClose={() => setEdited(null)} />}
    </Section>
  );
}

const isJudging = (roles: Member['roles']): boolean => roles.includes('judge') || roles.includes('adjudicator');

function MemberDialog({ member, onClose }: { member: Member; onClose: () => void }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const params = { path: { campaign: useCampaign().id, member: member.id } };
  const { form, ...saving } = useEdit({
    stored: { roles: member.roles, team: member.team, specialist: member.specialist },
    formOf: (stored) => ({ ...stored, team: stored.team ?? '' }),
    fieldsOf: ({ roles, team, specialist }) => ({
      roles: ROLES.filter((role) => roles.includes(role)),
      team: roles.includes('participant') ? team : null,
      specialist: isJudging(roles) && specialist,
    }),
    validate: {
      roles: (roles) => (roles.length > 0 ? null : t('member.roleNeeded')),
      team: (team, { roles }) => (roles.includes('participant') ? required(team) : null),
    },
    send: (body) => unwrap(api.PATCH(MEMBER, { params, body })),
    onSaved: onClose,
  });
  const participates = form.values.roles.includes('participant');
  const judges = isJudging(form.values.roles);
  const names: Record<string, FieldName> = {
    roles: { label: t('member.roles'), show: (role) => t(`shared:roles.${role as Member['roles'][number]}`) },
    team: { label: t('team') },
    specialist: { label: t('member.specialist') },
  };
  return (
    <FormDialog
      title={t('member.editNamed', { name: member.name })}
      action={saving}
      label={t('member.save')}
      onSubmit={saving.submit}
      onClose={onClose}
    >
      <Checkbox.Group label={t('member.roles')} {...form.getInputProps('roles')}>
        <Stack gap="xs" my="xs">
          {ROLES.map((role) => (
            <Checkbox
              key={role}
              value={role}
              label={t(`shared:roles.${role}`)}
              description={t(`invite.roles.${role}`)}
            />
          ))}
        </Stack>
      </Checkbox.Group>
      {participates && <TeamField {...form.getInputProps('team')} />}
      {judges && (
        <Checkbox
          label={t('member.specialist')}
          description={t('member.specialistHelp')}
          {...form.getInputProps('specialist', { type: 'checkbox' })}
        />
      )}
      <ConflictAlert saving={saving} nameField={([field = '']) => names[field] ?? { label: field }} />
    </FormDialog>
  );
}
