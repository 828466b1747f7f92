import { Alert, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../api/client';
import { CopyField } from '../shared/CopyField';

interface Props {
  links: Schemas['InvitationLink'][];
  /** A link leaves the page once it is used or revoked. */
  open: Schemas['OpenInvitation'][];
}

export function IssuedLinks({ links, open }: Props): ReactElement {
  const { t } = useTranslation('people');
  return (
    <>
      {links.map(({ id, name, email, link, mailed }) => {
        const invitation = open.find((one) => one.id === id);
        if (!invitation) return null;
        const failed = invitation.mail === 'failed';
        return (
          <Stack key={id} gap="xs">
            {failed && <Alert color="red">{t('invite.mailFailed', { email: email ?? '' })}</Alert>}
            <CopyField
              label={t('invite.link', { name })}
              description={mailed && !failed ? t('invite.mailed', { email: email ?? '' }) : t('invite.shownOnce')}
              value={link}
            />
          </Stack>
        );
      })}
    </>
  );
}
