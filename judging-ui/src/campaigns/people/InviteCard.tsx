import { Button, Checkbox, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../../accounts/fields';
import type { Schemas } from '../../base/api/client';
import { Section } from '../Section';
import { ConsentDialog, needsConsent } from '../../base/shared/ConsentDialog';
import { ErrorAlert } from '../../base/shared/ErrorAlert';
import { useUnsaved } from '../../base/shared/unsaved';
import { IssuedLinks, useIssuedLinks } from './IssuedLinks';
import { mayBeSpecialist, ROLES, useRefresh } from './queries';
import { TeamField } from './TeamField';

interface Props extends Pick<Schemas['People'], 'invitations' | 'canMail'> {
  /** A teammate's role and team go without saying. */
  teammate?: boolean;
  send: (invitation: Schemas['NewInvitation']) => Promise<Schemas['InvitationLink']>;
  children?: ReactNode;
}

export function InviteCard({ invitations, canMail, teammate, send, children }: Props): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const refresh = useRefresh();
  const [links, addLink] = useIssuedLinks();
  const form = useForm<Required<Omit<Schemas['NewInvitation'], 'confirm'>>>({
    initialValues: { name: '', email: '', role: 'participant', team: '', specialist: false },
    validate: {
      name: (name, { email }) => (name.trim() || email.trim() ? null : t('required')),
      team: (team, { role }) => (!teammate && role === 'participant' && !team.trim() ? t('required') : null),
    },
  });
  const { name, email, role, team, specialist } = form.values;
  useUnsaved(name !== '' || email !== '');
  const invite = useMutation({
    mutationFn: (confirm: boolean) =>
      send({
        name: name.trim() || email,
        email: email.trim() || undefined,
        role,
        team: role === 'participant' ? team : undefined,
        specialist: mayBeSpecialist(role) && specialist,
        confirm,
      }),
    async onSuccess(link) {
      addLink(link);
      form.setValues({ name: '', email: '', specialist: false });
      await refresh();
    },
  });

  return (
    <Section title={t(teammate ? 'ownTeam.invite' : 'invite.title')}>
      <form onSubmit={form.onSubmit(() => invite.mutate(false))}>
        <Stack>
          <TextInput label={t('name')} autoComplete="off" maxLength={MAX_LENGTH} {...form.getInputProps('name')} />
          {canMail && (
            <TextInput
              type="email"
              label={t('email')}
              description={t('invite.emailHint')}
              autoComplete="off"
              maxLength={MAX_LENGTH}
              {...form.getInputProps('email')}
            />
          )}
          {!teammate && (
            <NativeSelect
              label={t('role')}
              description={t(`invite.roles.${role}`)}
              data={ROLES.map((value) => ({ value, label: t(`shared:roles.${value}`) }))}
              {...form.getInputProps('role')}
            />
          )}
          {!teammate && role === 'participant' && <TeamField {...form.getInputProps('team')} />}
          {mayBeSpecialist(role) && (
            <Checkbox label={t('member.specialist')} {...form.getInputProps('specialist', { type: 'checkbox' })} />
          )}
          {!needsConsent(invite.error) && <ErrorAlert error={invite.error} />}
          <Button type="submit" loading={invite.isPending}>
            {t(email ? 'invite.send' : 'invite.submit')}
          </Button>
        </Stack>
      </form>
      <ConsentDialog error={invite.error} onConfirm={() => invite.mutate(true)} onClose={invite.reset} />
      <IssuedLinks links={links} open={invitations} />
      {children}
    </Section>
  );
}
