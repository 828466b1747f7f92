import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Section, useGet } from '../base/ui';
import { useTask } from '../campaigns/scope';
import { DownloadButton } from '../campaigns/DownloadButton';
import { ColumnTable } from '../kinds/ColumnTable';
import { useKind, useWords } from '../kinds/queries';

export function FormatCard(): ReactElement {
  const { t } = useTranslation(['runs', 'external']);
  const { task, path } = useTask();
  const say = useWords();
  const dependsOn = [task.rules, task.hasDocuments];
  const columns = useGet('/api/campaigns/{campaign}/tasks/{task}/run-columns', { path }, { dependsOn }).data ?? [];
  if (useKind()?.takesAnyFile) {
    return (
      <Section title={t('format.title')}>
        <Text size="sm">{t('external:anyFile')}</Text>
      </Section>
    );
  }
  return (
    <Section
      title={t('format.title')}
      aside={<DownloadButton route="sample-run/file">{t('format.sample')}</DownloadButton>}
    >
      <Text size="sm">{t('format.intro')}</Text>
      <ColumnTable label={t('format.title')} columns={columns.map(({ name, meaning }) => [name, say(meaning)])} />
    </Section>
  );
}
