import { Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../../accounts/fields';
import type { Schemas } from '../../base/api/client';
import { Form, required, Section, useAction, useArchived, useUnsaved } from '../../base/ui';
import { IssuedLinks, useIssuedLinks } from './IssuedLinks';
import { mayBeSpecialist, ROLES } from './queries';
import { TeamField } from './TeamField';

interface Props extends Pick<Schemas['People'], 'invitations' | 'canMail'> {
  /** A teammate's role and team go without saying. */
  teammate?: boolean;
  send: (invitation: Schemas['NewInvitation']) => Promise<Schemas['InvitationLink']>;
  children?: ReactNode;
}

export function InviteCard({ invitations, canMail, teammate, send, children }: Props): ReactElement | null {
  const { t } = useTranslation(['people', 'shared']);
  const [links, addLink] = useIssuedLinks();
  const form = useForm<Required<Omit<Schemas['NewInvitation'], 'confirm'>>>({
    initialValues: { name: '', email: '', role: 'participant', team: '', specialist: false },
    validate: {
      name: (name, { email }) => required(name + email),
      team: (team, { role }) => (!teammate && role === 'participant' ? required(team) : null),
    },
  });
  const { name, email, role, team, specialist } = form.values;
  useUnsaved(name !== '' || email !== '');
  const invite = useAction(async (_: void, confirm) => {
    const link = await send({
      name: name.trim() || email,
      email: email.trim() || undefined,
      role,
      team: role === 'participant' ? team : undefined,
      specialist: mayBeSpecialist(role) && specialist,
      confirm,
    });
    addLink(link);
    form.setValues({ name: '', email: '', specialist: false });
  });
  if (useArchived()) return null;

  return (
    <Section title={t(teammate ? 'ownTeam.invite' : 'invite.title')}>
      <Form
        action={invite}
        label={t(email ? 'invite.send' : 'invite.submit')}
        button={{ fullWidth: true }}
        onSubmit={form.onSubmit(() => invite.mutate())}
      >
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
      </Form>
      <IssuedLinks links={links} open={invitations} />
      {children}
    </Section>
  );
}
