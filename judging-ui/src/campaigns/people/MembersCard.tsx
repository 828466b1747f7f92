import { Badge, Button, Checkbox, Group, Stack, Table, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { useUser } from '../../base/api/session';
import { useCampaign } from '../scope';
import { Section } from '../Section';
import { ConflictAlert } from '../../base/shared/ConflictAlert';
import { ConsentDialog, needsConsent } from '../../base/shared/ConsentDialog';
import { Dialog } from '../../base/shared/Dialog';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import type { FieldName } from '../../base/shared/FieldValue';
import { useEdit } from '../../base/shared/use-edit';
import { PersonCell } from './PersonCell';
import { ROLES, useLeave, useRefresh } from './queries';
import { RowAction } from './RowAction';
import { ActionsCell, RowTable } from './RowTable';
import { TeamField } from './TeamField';

type Member = Schemas['People']['members'][number];
const MEMBER = '/api/campaigns/{campaign}/people/{member}';

export function MembersCard({ members }: { members: Member[] }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const campaign = useCampaign().id;
  const me = useUser()?.id;
  const refresh = useRefresh();
  const leave = useLeave();
  const [edited, setEdited] = useState<Member | null>(null);
  const remove = (member: string): Promise<void> =>
    unwrap(api.DELETE(MEMBER, { params: { path: { campaign, member } } })).then(member === me ? leave : refresh);
  return (
    <Section title={t('members')}>
      {members.length === 0 ? (
        <Text c="dimmed">{t('noMember')}</Text>
      ) : (
        <RowTable label={t('members')} columns={[t('name'), t('role'), t('team')]}>
          {members.map((member) => {
            const { id, name, login, roles, team, specialist, sawKey } = member;
            return (
              <Table.Tr key={id}>
                <PersonCell name={name} address={login} />
                <Table.Td>
                  <div>{roles.map((role) => t(`shared:roles.${role}`)).join(', ')}</div>
                  {specialist && <Badge>{t('member.specialist')}</Badge>}
                </Table.Td>
                <Table.Td>
                  <div>{team}</div>
                  {team && sawKey && <Badge color="red">{t('member.sawKey')}</Badge>}
                </Table.Td>
                <ActionsCell>
                  <Button
                    variant="subtle"
                    size="compact-sm"
                    aria-label={t('member.editNamed', { name })}
                    onClick={() => setEdited(member)}
                  >
                    {t('member.edit')}
                  </Button>
                  <RowAction
                    danger
                    label={t('member.remove')}
                    title={t('member.removeNamed', { name })}
                    act={() => remove(id)}
                  >
                    {t('member.removeHelp')}
                  </RowAction>
                </ActionsCell>
              </Table.Tr>
            );
          })}
        </RowTable>
      )}
      {edited && <MemberDialog member={edited} onClose={() => setEdited(null)} />}
    </Section>
  );
}

const isJudging = (roles: Member['roles']): boolean => roles.includes('judge') || roles.includes('adjudicator');

function MemberDialog({ member, onClose }: { member: Member; onClose: () => void }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const params = { path: { campaign: useCampaign().id, member: member.id } };
  const refresh = useRefresh();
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
      team: (team, { roles }) => (roles.includes('participant') && !team.trim() ? t('required') : null),
    },
    send: (body) => unwrap(api.PATCH(MEMBER, { params, body })),
    refresh,
    onSaved: onClose,
  });
  const participates = form.values.roles.includes('participant');
  const judges = isJudging(form.values.roles);
  const names: Record<string, FieldName> = {
    roles: { label: t('member.roles'), show: (role) => t(`shared:roles.${role as Member['roles'][number]}`) },
    team: { label: t('team') },
    specialist: { label: t('member.specialist') },
  };
  if (needsConsent(saving.error))
    return <ConsentDialog error={saving.error} onConfirm={saving.confirm} onClose={saving.reset} />;
  return (
    <Dialog opened title={t('member.editNamed', { name: member.name })} unsaved={saving.unsaved} onClose={onClose}>
      <form onSubmit={saving.submit}>
        <Stack>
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
          <ErrorAlert error={saving.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t('shared:cancel')}
            </Button>
            <Button type="submit" loading={saving.isPending}>
              {t('member.save')}
            </Button>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
