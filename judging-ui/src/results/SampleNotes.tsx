import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { hasUnits } from '../../../src/evaluation/result-layout';
import { hasEstimates, type MissingEstimate, notesOnSample } from '../../../src/evaluation/sampling/summary';
import { useLanguage } from '../base/i18n/language';
import { Hint } from '../base/ui';
import type { Score, TaskResults } from './columns';

export function EstimatesBadge({ runs }: { runs: { scores: Score[] }[] }): ReactElement | null {
  const { t } = useTranslation('sampling');
  return hasEstimates({ runs }) ? <Badge color="indigo">{t('badge')}</Badge> : null;
}

/** The method, the model and the sample's size, and why a measure has no estimate. */
export function SampleNotes({
  sample,
  measures,
  layout,
}: Pick<TaskResults, 'sample' | 'measures' | 'layout'>): ReactElement | null {
  const { t } = useTranslation('results');
  const language = useLanguage();
  if (!sample) return null;
  const nameOf = ({ unit, measure }: MissingEstimate): string => {
    const title = measures.find(({ name }) => name === measure)?.title[language] ?? measure;
    return hasUnits(layout) ? `${title} (${t(`units.${unit}`).toLowerCase()})` : title;
  };
  return <Hint maw="100ch">{notesOnSample(sample, nameOf, language).join(' ')}</Hint>;
}
