import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { csvFile, csvLine } from '../../../../src/evaluation/csv';
import type { Schemas } from '../../base/api/client';
import { CopyField, saveFile } from '../../base/ui';
import { useCampaign } from '../scope';

type Link = Schemas['InvitationLink'];

/** The links made on this page, the latest first: making one must not hide the one before. */
export function useIssuedLinks(): [Link[], (link: Link) => void] {
  const [links, setLinks] = useState<Link[]>([]);
  return [links, (link) => setLinks((earlier) => [link, ...earlier.filter(({ id }) => id !== link.id)])];
}

interface Props {
  links: Link[];
  /** A link leaves the page once it is used or revoked. */
  open: Schemas['OpenInvitation'][];
}

export function IssuedLinks({ links, open }: Props): ReactElement {
  const { t } = useTranslation(['people', 'shared']);
  const campaign = useCampaign().id;
  const clipboard = useClipboard();
  const [kept, setKept] = useState<string[]>([]);
  const shown = links.flatMap((link) => {
    const invitation = open.find(({ id }) => id === link.id);
    return invitation ? { ...invitation, ...link, failed: invitation.mail === 'failed' } : [];
  });

  const table = shown.map(({ name, email, role, team, link }) => [name, email, t(`shared:roles.${role}`), team, link]);
  const noteAllKept = (): void => setKept(shown.map(({ link }) => link));

  function copyAll(): void {
    clipboard.copy(shown.map(({ name, link }) => `${link} (${name})`).join('\n'));
    // Over plain HTTP the browser has no clipboard.
    if (window.isSecureContext) noteAllKept();
  }

  function download(): void {
    const header = [t('name'), t('email'), t('role'), t('team'), t('links.column')];
    const text = csvFile([header, ...table].map(csvLine));
    saveFile(`${campaign}-invitations.csv`, new Blob([text], { type: 'text/csv' }));
    noteAllKept();
  }

  return (
    <>
      {shown.length > 1 && (
        <Group gap="xs">
          <Button variant="default" onClick={copyAll} aria-live="polite">
            {t(clipboard.copied ? 'shared:copied' : 'links.copyAll')}
          </Button>
          <Button variant="default" onClick={download}>
            {t('links.download')}
          </Button>
          {clipboard.error && (
            <Text size="sm" role="status">
              {t('links.cannotCopy')}
            </Text>
          )}
        </Group>
      )}
      {shown.map(({ id, name, email, link, mailed, failed, warnings }) => (
        <Stack key={id} gap="xs">
          <CopyField
            label={t('invite.link', { name })}
            description={mailed && !failed ? t('invite.mailed', { email: email ?? '' }) : t('invite.shownOnce')}
            value={link}
            shownOnce={(!mailed || failed) && !kept.includes(link)}
          />
          {failed && <Alert color="red">{t('invite.mailFailed', { email: email ?? '' })}</Alert>}
          {warnings.map((warning) => (
            <Alert key={warning} color="yellow">
              {warning}
            </Alert>
          ))}
        </Stack>
      ))}
    </>
  );
}
