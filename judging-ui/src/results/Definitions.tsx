import { Box } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { describeMeasure } from '../../../src/evaluation/measures/index';
import { Fact, Facts } from '../campaigns/Facts';
import { Section } from '../campaigns/Section';
import { useLanguage } from '../i18n/language';

export function Definitions({ measures }: { measures: string[] }): ReactElement | null {
  const { t } = useTranslation('results');
  const language = useLanguage();
  if (measures.length === 0) return null;
  return (
    <Section title={t('definitions')}>
      <Box maw="90ch">
        <Facts>
          {[...new Set(measures)].map(describeMeasure).map(({ title, definition }) => (
            <Fact key={title.en} name={title[language]}>
              {definition[language]}
            </Fact>
          ))}
        </Facts>
      </Box>
    </Section>
  );
}
