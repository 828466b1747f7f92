import { Button, NativeSelect, Stack, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_LENGTH } from '../accounts/fields';
import { api, type Schemas, unwrap } from '../api/client';
import { type Role, useCampaign } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { CopyField } from '../shared/CopyField';
import { ErrorAlert } from '../shared/ErrorAlert';
import { usePeople } from './queries';
import { TeamField } from './TeamField';

const ROLES: Role[] = ['participant', 'judge', 'adjudicator', 'organizer'];

export function InviteCard({ people }: { people: Schemas['People'] }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const path = { campaign: useCampaign().id };
  const { refetch, isError } = usePeople();
  const form = useForm<Required<Schemas['NewInvitation']>>({
    initialValues: { name: '', role: 'participant', team: '' },
    validate: {
      name: isNotEmpty(t('required')),
      team: (team, { role }) => (role === 'participant' && !team.trim() ? t('required') : null),
    },
  });
  const invite = useMutation({
    mutationFn({ name, role, team }: Schemas['NewInvitation']) {
      const body = { name, role, team: role === 'participant' ? team : undefined };
      return unwrap(api.POST('/api/campaigns/{campaign}/invitations', { params: { path }, body }));
    },
    async onSuccess() {
      form.setFieldValue('name', '');
      await refetch();
    },
  });
  const { role } = form.values;
  // The link leaves the page once it is used or revoked.
  const isOpen = isError || people.invitations.some(({ id }) => id === invite.data?.id);

  return (
    <Section title={t('invite.title')}>
      <form onSubmit={form.onSubmit((values) => invite.mutate(values))}>
        <Stack>
          <TextInput label={t('name')} autoComplete="off" maxLength={MAX_LENGTH} {...form.getInputProps('name')} />
          <NativeSelect
            label={t('role')}
            description={t(`invite.roles.${role}`)}
            data={ROLES.map((value) => ({ value, label: t(`shared:roles.${value}`) }))}
            {...form.getInputProps('role')}
          />
          {role === 'participant' && <TeamField {...form.getInputProps('team')} />}
          <ErrorAlert error={invite.error} />
          <Button type="submit" loading={invite.isPending}>
            {t('invite.submit')}
          </Button>
        </Stack>
      </form>
      {invite.data && isOpen && (
        <CopyField
          label={t('invite.link', { name: invite.variables.name })}
          description={t('invite.shownOnce')}
          value={invite.data.link}
        />
      )}
    </Section>
  );
}
