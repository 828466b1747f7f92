import { SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useCampaign } from '../campaigns/scope';
import { BREAKDOWNS, useResultsView } from './view';

export function BreakdownSwitch(): ReactElement {
  const { t } = useTranslation('results');
  const { breakdown, choose } = useResultsView();
  return (
    <SegmentedControl
      aria-label={t('breakdown.label')}
      data={BREAKDOWNS.map((value) => ({ value, label: t(`breakdown.${value}`) }))}
      value={breakdown}
      onChange={(value) => choose('show', value)}
    />
  );
}

export function CreditSwitch(): ReactElement {
  const { t } = useTranslation('results');
  const { lenient, choose } = useResultsView();
  // Rules that credit more than correct answers cannot be called strict.
  const isStrict = useCampaign().tasks.every(({ rules }) => rules.credit.every((label) => label === 'correct'));
  return (
    <SegmentedControl
      aria-label={t('credit.label')}
      data={[
        { value: 'official', label: t(isStrict ? 'credit.strict' : 'credit.official') },
        { value: 'lenient', label: t('credit.lenient') },
      ]}
      value={lenient ? 'lenient' : 'official'}
      onChange={(value) => choose('credit', value)}
    />
  );
}

export function SourceSwitch(): ReactElement {
  const { t } = useTranslation('results');
  const { source, choose } = useResultsView();
  return (
    <SegmentedControl
      aria-label={t('source.label')}
      data={(['live', 'published'] as const).map((value) => ({ value, label: t(`source.${value}`) }))}
      value={source ?? 'live'}
      onChange={(value) => choose('view', value)}
    />
  );
}
