import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { api, type Schemas, unwrap } from '../../base/api/client';
import { ConfirmButton, DataTable, DateTime, Hint, Section, type TableColumn } from '../../base/ui';
import { useCampaign } from '../scope';
import { IssuedLinks, useIssuedLinks } from './IssuedLinks';
import { Person, Roles } from './cells';

type Invitation = Schemas['OpenInvitation'];

interface Props {
  invitations: Invitation[];
  canMail: boolean;
  /** An organizer's route for invitations, or a team's. */
  route: '/api/campaigns/{campaign}/invitations' | '/api/campaigns/{campaign}/team/invitations';
}

const MAIL_COLORS = { sending: 'gray', sent: 'teal', failed: 'red' };

export function InvitationsCard({ invitations, canMail, route }: Props): ReactElement | null {
  const { t } = useTranslation('people');
  const campaign = useCampaign().id;
  const [renewed, addRenewed] = useIssuedLinks();
  if (invitations.length === 0) return null;

  const columns: TableColumn<Invitation>[] = [
    { header: t('name'), cell: ({ name, email }) => <Person name={name} address={email} /> },
    {
      header: t('role'),
      cell: ({ role, team, specialist }) => (
        <>
          <Roles roles={[role]} specialist={specialist} />
          <Hint>{team}</Hint>
        </>
      ),
    },
    {
      header: t('invitations.expires'),
      cell: ({ expired, expiresAt, mail }) => (
        <>
          <div>{expired ? t('invitations.expired') : <DateTime value={expiresAt} />}</div>
          {mail && <Badge color={MAIL_COLORS[mail]}>{t(`invitations.mail.${mail}`)}</Badge>}
        </>
      ),
    },
  ];

  function actions({ id, name, email }: Invitation): ReactElement {
    const again = email && canMail ? 'resend' : 'renew';
    const params = { path: { campaign, invitation: id } };
    return (
      <>
        <ConfirmButton
          label={t(`invitations.${again}`)}
          title={t(`invitations.${again}Named`, { name })}
          act={() => unwrap(api.POST(`${route}/{invitation}/resend`, { params })).then(addRenewed)}
        >
          {t('invitations.renewHelp')}
        </ConfirmButton>
        <ConfirmButton
          danger
          label={t('invitations.revoke')}
          title={t('invitations.revokeNamed', { name })}
          act={() => unwrap(api.DELETE(`${route}/{invitation}`, { params }))}
        >
          {t('invitations.revokeHelp')}
        </ConfirmButton>
      </>
    );
  }

  return (
    <Section title={t('invitations.title')}>
      <IssuedLinks links={renewed} open={invitations} />
      <DataTable
        label={t('invitations.title')}
        rows={invitations}
        keyOf={({ id }) => id}
        columns={columns}
        actions={actions}
      />
    </Section>
  );
}
