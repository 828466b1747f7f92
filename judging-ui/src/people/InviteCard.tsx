import { Button, NativeSelect, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../accounts/fields';
import type { Schemas } from '../api/client';
import { Section } from '../campaigns/Section';
import { ErrorAlert } from '../shared/ErrorAlert';
import { IssuedLinks } from './IssuedLinks';
import { ROLES, useRefresh } from './queries';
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
  const form = useForm<Required<Schemas['NewInvitation']>>({
    initialValues: { name: '', email: '', role: 'participant', team: '' },
    validate: {
      name: (name, { email }) => (name.trim() || email.trim() ? null : t('required')),
      team: (team, { role }) => (!teammate && role === 'participant' && !team.trim() ? t('required') : null),
    },
  });
  const invite = useMutation({
    mutationFn: ({ name, email, role, team }: typeof form.values) =>
      send({
        name: name.trim() || email,
        email: email.trim() || undefined,
        role,
        team: role === 'participant' ? team : undefined,
      }),
    async onSuccess() {
      form.setValues({ name: '', email: '' });
      await refresh();
    },
  });
  const { role, email } = form.values;

  return (
    <Section title={t(teammate ? 'ownTeam.invite' : 'invite.title')}>
      <form onSubmit={form.onSubmit((values) => invite.mutate(values))}>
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
          <ErrorAlert error={invite.error} />
          <Button type="submit" loading={invite.isPending}>
            {t(email ? 'invite.send' : 'invite.submit')}
          </Button>
        </Stack>
      </form>
      <IssuedLinks links={invite.data ? [invite.data] : []} open={invitations} />
      {children}
    </Section>
  );
}
