import { Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { LabelBadge } from '../kinds/LabelBadge';

function GivenLabels({ labels }: { labels: Schemas['GivenLabel'][] }): ReactElement[] {
  const { t } = useTranslation('results');
  return labels.map(({ role, judge, label, referred, class: className, comment }, index) => (
    <Group key={index} gap={6} fz="xs">
      <span>{[t(`grounds.roles.${role}`), judge].filter(Boolean).join(' · ')}</span>
      <LabelBadge label={label} />
      {referred && <span>{t('grounds.referred')}</span>}
      {className && <span>{t('grounds.class', { name: className })}</span>}
      {comment && <q style={{ overflowWrap: 'anywhere' }}>{comment}</q>}
    </Group>
  ));
}

interface Props {
  verdict?: Schemas['ExplainedVerdict'];
  nilStatus: Schemas['ResponseJudgments']['nilStatus'];
}

/** Each judge's label, and what made a verdict of them. */
export function VerdictGrounds({ verdict, nilStatus }: Props): ReactElement | null {
  const { t } = useTranslation('results');
  if (!verdict) return null;
  const { source, dispute, labels, borrowedFrom } = verdict;
  const ground =
    source === 'nil' ? (`nil.${nilStatus ?? 'unknown'}` as const) : (source ?? (dispute ? 'disputed' : 'awaiting'));
  return (
    <Stack gap={4} pl="sm" mb="xs" style={{ borderLeft: '2px solid var(--mantine-color-default-border)' }}>
      <Text size="xs" c="dimmed">
        {t(`grounds.${ground}`)}
      </Text>
      <GivenLabels labels={labels} />
      {borrowedFrom.map(({ answer, passage, labels: lent }, index) => (
        <div key={index}>
          {(answer ?? passage) && <q>{answer ?? passage}</q>}
          <GivenLabels labels={lent} />
        </div>
      ))}
    </Stack>
  );
}
