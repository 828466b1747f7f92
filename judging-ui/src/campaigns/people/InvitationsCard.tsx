import { Badge, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Section } from '../Section';
import { DateTime } from '../../base/shared/DateTime';
import { IssuedLinks, useIssuedLinks } from './IssuedLinks';
import { PersonCell } from './PersonCell';
import { useRefresh } from './queries';
import { RowAction } from './RowAction';
import { ActionsCell, RowTable } from './RowTable';

interface Props {
  invitations: Schemas['OpenInvitation'][];
  canMail: boolean;
  resend: (id: string) => Promise<Schemas['InvitationLink']>;
  revoke: (id: string) => Promise<unknown>;
}

const MAIL_COLORS = { sending: 'gray', sent: 'teal', failed: 'red' };

export function InvitationsCard({ invitations, canMail, resend, revoke }: Props): ReactElement | null {
  const { t } = useTranslation(['people', 'shared']);
  const refresh = useRefresh();
  const [renewed, addRenewed] = useIssuedLinks();
  if (invitations.length === 0) return null;
  return (
    <Section title={t('invitations.title')}>
      <IssuedLinks links={renewed} open={invitations} />
      <RowTable label={t('invitations.title')} columns={[t('name'), t('role'), t('invitations.expires')]}>
        {invitations.map(({ id, name, email, role, team, specialist, expiresAt, expired, mail }) => {
          const again = email && canMail ? 'resend' : 'renew';
          return (
            <Table.Tr key={id}>
              <PersonCell name={name} address={email} />
              <Table.Td>
                {t(`shared:roles.${role}`)}
                <Text inherit c="dimmed">
                  {team}
                </Text>
                {specialist && <Badge>{t('member.specialist')}</Badge>}
              </Table.Td>
              <Table.Td>
                <div>{expired ? t('invitations.expired') : <DateTime value={expiresAt} />}</div>
                {mail && <Badge color={MAIL_COLORS[mail]}>{t(`invitations.mail.${mail}`)}</Badge>}
              </Table.Td>
              <ActionsCell>
                <RowAction
                  label={t(`invitations.${again}`)}
                  title={t(`invitations.${again}Named`, { name })}
                  act={() => resend(id).then(addRenewed).then(refresh)}
                >
                  {t('invitations.renewHelp')}
                </RowAction>
                <RowAction
                  danger
                  label={t('invitations.revoke')}
                  title={t('invitations.revokeNamed', { name })}
                  act={() => revoke(id).then(refresh)}
                >
                  {t('invitations.revokeHelp')}
                </RowAction>
              </ActionsCell>
            </Table.Tr>
          );
        })}
      </RowTable>
    </Section>
  );
}
