import { Group, NativeSelect, SegmentedControl, Switch } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { hasLenientScores, hasTypes } from '../../../src/evaluation/result-layout';
import type { Schemas } from '../base/api/client';
import { tagsOf } from './columns';
import { BREAKDOWNS, useResultsView } from './view';

export function CreditSwitch({ layouts }: { layouts: Schemas['ResultLayout'][] }): ReactElement | null {
  const { t } = useTranslation('results');
  const { lenient, choose } = useResultsView();
  if (!layouts.some(hasLenientScores)) return null;
  // Rules that credit more than right answers cannot be called strict.
  const isStrict = layouts.every(({ units, rightLabels }) =>
    units.flatMap(({ credit }) => credit).every((label) => rightLabels.includes(label)),
  );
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

/** The choices above the rankings. Each is offered only where it changes something. */
export function ViewSwitches({
  results,
  offersLive,
}: {
  results: Schemas['Results'];
  offersLive: boolean;
}): ReactElement {
  const { t } = useTranslation('results');
  const { source, breakdown, details, choose } = useResultsView();
  const sources: { value: string; label: string }[] = results.publications.map(({ number, stage }) => ({
    value: String(number),
    label: t('source.publication', { number, stage: t(`terms.${stage}`) }),
  }));
  if (offersLive) sources.unshift({ value: '', label: t('source.live') });
  const layouts = results.tasks.map(({ layout }) => layout);
  const hasTags = results.tasks.some((task) => tagsOf(task).length > 0);
  const breakdowns = BREAKDOWNS.filter(
    (one) => (hasTags || one !== 'tags') && (layouts.some(hasTypes) || one !== 'types'),
  );
  return (
    <Group gap="sm">
      {sources.length > 1 && (
        <NativeSelect
          aria-label={t('source.label')}
          data={sources}
          value={source.publication ?? sources[0]?.value}
          onChange={(event) => choose('publication', event.currentTarget.value)}
        />
      )}
      <SegmentedControl
        aria-label={t('breakdown.label')}
        data={breakdowns.map((value) => ({ value, label: t(`breakdown.${value}`) }))}
        value={breakdown}
        onChange={(value) => choose('show', value)}
      />
      <CreditSwitch layouts={layouts} />
      <Switch label={t('details')} checked={details} onChange={() => choose('details', details ? '' : 'on')} />
    </Group>
  );
}
