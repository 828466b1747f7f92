import { Box } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage } from '../base/i18n/language';
import { Fact, Facts, Section } from '../base/ui';
import type { Column } from './columns';

export function Definitions({ columns }: { columns: Column[] }): ReactElement | null {
  const { t } = useTranslation('results');
  const language = useLanguage();
  const measures = new Map(columns.map(({ measure }) => [measure.definition.en, measure]));
  if (measures.size === 0) return null;
  return (
    <Section title={t('definitions')}>
      <Box maw="90ch">
        <Facts>
          {[...measures.values()].map(({ title, definition }) => (
            <Fact key={definition.en} name={title[language]}>
              {definition[language]}
            </Fact>
          ))}
        </Facts>
      </Box>
    </Section>
  );
}
