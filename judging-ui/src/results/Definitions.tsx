import { Box } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage } from '../base/i18n/language';
import { Fact, Facts, Section } from '../base/ui';
import type { Measure } from './columns';

export function Definitions({ measures }: { measures: Measure[] }): ReactElement | null {
  const { t } = useTranslation('results');
  const language = useLanguage();
  if (measures.length === 0) return null;
  return (
    <Section title={t('definitions')}>
      <Box maw="90ch">
        <Facts>
          {[...new Map(measures.map((one) => [one.definition.en, one])).values()].map(({ title, definition }) => (
            <Fact key={definition.en} name={title[language]}>
              {definition[language]}
            </Fact>
          ))}
        </Facts>
      </Box>
    </Section>
  );
}
