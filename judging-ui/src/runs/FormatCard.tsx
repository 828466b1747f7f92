import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { Section } from '../base/ui';
import { hasLabels, useTask } from '../campaigns/scope';
import { DownloadButton } from '../campaigns/DownloadButton';
import { ColumnTable } from '../kinds/ColumnTable';
import { useOtherKind, useWords } from '../kinds/queries';

export function FormatCard(): ReactElement {
  const { t } = useTranslation('runs');
  const { task } = useTask();
  const { hasCorpus, rules } = task;
  const kind = useOtherKind();
  const say = useWords();
  const columns = {
    question: t('format.question'),
    rank: t('format.rank'),
    document: hasCorpus && t('format.document'),
    answer: t(hasCorpus ? 'format.answer' : 'format.answerOrNil'),
    passage: rules.units.includes('passage') && t('format.passage', { max: rules.maxPassage }),
    score: t('format.score'),
  };
  const labelled = Object.entries(columns).flatMap(([name, meaning]): [string, string][] =>
    meaning ? [[name, meaning]] : [],
  );
  return (
    <Section
      title={t('format.title')}
      aside={<DownloadButton route="sample-run/file">{t('format.sample')}</DownloadButton>}
    >
      <Text size="sm">{t('format.intro')}</Text>
      <ColumnTable
        label={t('format.title')}
        columns={kind?.runColumns.map(({ name, meaning }) => [name, say(meaning)]) ?? (hasLabels(task) ? labelled : [])}
      />
    </Section>
  );
}
