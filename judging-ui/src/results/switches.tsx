import { NativeSelect, SegmentedControl, Switch } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { hasLenientScores } from '../../../src/evaluation/result-layout';
import type { Schemas } from '../base/api/client';
import { BREAKDOWNS, useResultsView } from './view';

export function BreakdownSwitch({ hasTags, hasTypes }: Record<'hasTags' | 'hasTypes', boolean>): ReactElement {
  const { t } = useTranslation('results');
  const { breakdown, choose } = useResultsView();
  return (
    <SegmentedControl
      aria-label={t('breakdown.label')}
      data={BREAKDOWNS.filter((value) => (hasTags || value !== 'tags') && (hasTypes || value !== 'types')).map(
        (value) => ({
          value,
          label: t(`breakdown.${value}`),
        }),
      )}
      value={breakdown}
      onChange={(value) => choose('show', value)}
    />
  );
}

export function CreditSwitch({ layouts }: { layouts: Schemas['ResultLayout'][] }): ReactElement | null {
  const { t } = useTranslation('results');
  const { lenient, choose } = useResultsView();
  if (!layouts.some(hasLenientScores)) return null;
  const credits = layouts.flatMap(({ units }) => units.flatMap(({ credit }) => credit));
  // Rules that credit more than correct answers cannot be called strict.
  const isStrict = credits.every((label) => label === 'correct');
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

export function DetailsSwitch(): ReactElement {
  const { t } = useTranslation('results');
  const { details, choose } = useResultsView();
  return (
    <Switch
      label={t('details')}
      checked={details}
      onChange={(event) => choose('details', event.currentTarget.checked ? 'on' : '')}
    />
  );
}

interface SourceProps {
  publications: Schemas['Publication'][];
  offersLive: boolean;
}

export function SourceSelect({ publications, offersLive }: SourceProps): ReactElement {
  const { t } = useTranslation('results');
  const { source, choose } = useResultsView();
  const options = publications.map(({ number, stage }) => ({
    value: String(number),
    label: t('source.publication', { number, stage: t(`terms.${stage}`) }),
  }));
  const data = offersLive ? [{ value: '', label: t('source.live') }, ...options] : options;
  return (
    <NativeSelect
      aria-label={t('source.label')}
      data={data}
      value={source.publication ?? data[0]?.value}
      onChange={(event) => choose('publication', event.currentTarget.value)}
    />
  );
}
