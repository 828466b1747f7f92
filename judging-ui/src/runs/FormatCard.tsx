import { Code, Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useTask } from '../campaigns/scope';
import { Section } from '../campaigns/Section';
import { DownloadButton } from '../campaigns/DownloadButton';

export function FormatCard(): ReactElement {
  const { t } = useTranslation('runs');
  const { hasCorpus, rules } = useTask().task;
  const columns = {
    question: t('format.question'),
    rank: t('format.rank'),
    document: hasCorpus && t('format.document'),
    answer: t(hasCorpus ? 'format.answer' : 'format.answerOrNil'),
    passage: rules.units.includes('passage') && t('format.passage', { max: rules.maxPassage }),
    score: t('format.score'),
  };
  return (
    <Section
      title={t('format.title')}
      aside={<DownloadButton route="sample-run/file">{t('format.sample')}</DownloadButton>}
    >
      <Text size="sm">{t('format.intro')}</Text>
      <Table aria-label={t('format.title')} verticalSpacing={4} horizontalSpacing={4} withRowBorders={false}>
        <Table.Tbody>
          {Object.entries(columns)
            .filter(([, meaning]) => meaning)
            .map(([column, meaning]) => (
              <Table.Tr key={column} style={{ verticalAlign: 'baseline' }}>
                <Table.Th scope="row" w={90}>
                  <Code>{column}</Code>
                </Table.Th>
                <Table.Td>{meaning}</Table.Td>
              </Table.Tr>
            ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}
