import { Code, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ErrorAlert, useGet } from '../base/ui';
import { useTask } from './scope';

function sizeText(bytes: number, language: string): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  const unit = ['byte', 'kilobyte', 'megabyte', 'gigabyte'][power];
  const unitDisplay = power === 0 ? 'long' : 'short';
  return (bytes / 1000 ** power).toLocaleString(language, {
    style: 'unit',
    unit,
    unitDisplay,
    maximumFractionDigits: 1,
  });
}

export function CorpusChecksum(): ReactElement {
  const { t, i18n } = useTranslation('campaigns');
  const { path } = useTask();
  const { data, error } = useGet('/api/campaigns/{campaign}/tasks/{task}/corpus/checksum', { path }, { gcTime: 0 });
  if (error) return <ErrorAlert error={error} />;
  return (
    <Text size="xs" c="dimmed">
      {data ? t('downloads.checksum', { size: sizeText(data.size, i18n.language) }) : t('downloads.measuring')}{' '}
      {data && <Code style={{ overflowWrap: 'anywhere' }}>{data.sha256}</Code>}
    </Text>
  );
}
