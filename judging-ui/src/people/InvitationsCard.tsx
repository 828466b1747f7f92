import { Button, Table, VisuallyHidden } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../api/client';
import { useCampaign } from '../campaigns/scope';
import { ScrollingTable } from '../campaigns/ScrollingTable';
import { Section } from '../campaigns/Section';
import { ConfirmDialog } from '../shared/ConfirmDialog';
import { DateTime } from '../shared/DateTime';
import { usePeople } from './queries';

type Invitation = Schemas['People']['invitations'][number];

export function InvitationsCard({ invitations }: { invitations: Invitation[] }): ReactElement {
  const { t } = useTranslation('people');
  return (
    <Section title={t('invitations.title')}>
      <ScrollingTable label={t('invitations.title')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('name')}</Table.Th>
            <Table.Th>{t('role')}</Table.Th>
            <Table.Th>{t('team')}</Table.Th>
            <Table.Th>{t('invitations.expires')}</Table.Th>
            <Table.Th>
              <VisuallyHidden>{t('invitations.actions')}</VisuallyHidden>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {invitations.map((invitation) => (
            <InvitationRow key={invitation.id} invitation={invitation} />
          ))}
        </Table.Tbody>
      </ScrollingTable>
    </Section>
  );
}

function InvitationRow({ invitation: { id, name, role, team, expiresAt } }: { invitation: Invitation }): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const path = { campaign: useCampaign().id, invitation: id };
  const { refetch } = usePeople();
  const [confirming, setConfirming] = useState(false);
  const revoke = useMutation({
    mutationFn: () => unwrap(api.DELETE('/api/campaigns/{campaign}/invitations/{invitation}', { params: { path } })),
    onSuccess: () => refetch(),
  });
  const title = t('invitations.revokeNamed', { name });
  return (
    <Table.Tr>
      <Table.Td fw={600}>{name}</Table.Td>
      <Table.Td>{t(`shared:roles.${role}`)}</Table.Td>
      <Table.Td>{team}</Table.Td>
      <Table.Td>
        <DateTime value={expiresAt} />
      </Table.Td>
      <Table.Td ta="right">
        <Button variant="subtle" color="red" size="compact-sm" aria-label={title} onClick={() => setConfirming(true)}>
          {t('invitations.revoke')}
        </Button>
        <ConfirmDialog
          opened={confirming}
          title={title}
          confirmLabel={t('invitations.revoke')}
          danger
          loading={revoke.isPending}
          error={revoke.error}
          onConfirm={() => revoke.mutate()}
          onClose={() => setConfirming(false)}
        >
          {t('invitations.revokeHelp')}
        </ConfirmDialog>
      </Table.Td>
    </Table.Tr>
  );
}
