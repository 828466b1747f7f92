import { Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Hint, Section } from '../../base/ui';
import { DownloadButton } from '../../campaigns/DownloadButton';
import { useTask } from '../../campaigns/scope';
import { useMustAcceptLicence } from '../../corpus/licence/queries';
import { useProvided } from './queries';
import { StaleNotice } from './StaleNotice';

export function TeamCard(): ReactElement | null {
  const { t } = useTranslation('provided');
  const { task } = useTask();
  const ranking = useProvided().data?.ranking;
  const mustAccept = useMustAcceptLicence();
  if (!ranking) return null;
  return (
    <Section title={t('title')}>
      <Stack gap="xs">
        <Text size="sm">{t('forTeams')}</Text>
        <StaleNotice {...ranking} />
        <DownloadButton route="provided-documents/file">{t('run')}</DownloadButton>
        {task.timeline.corpusReleased && !mustAccept ? (
          <DownloadButton route="provided-documents/file?format=jsonl">{t('texts')}</DownloadButton>
        ) : (
          <Hint>{t('textsLater')}</Hint>
        )}
      </Stack>
    </Section>
  );
}
