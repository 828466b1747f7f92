import { Badge, Blockquote, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { Hint } from '../../base/ui';
import { useCampaign } from '../../campaigns/scope';
import { TaskLabel } from '../../kinds/TaskLabel';

type Subject = Pick<Schemas['AppealCase'], 'unit' | 'nil' | 'document' | 'answer' | 'passage' | 'contested'>;
type Decision = Schemas['AppealDecision'] | null;

export function Contested({ unit, nil, document, answer, passage, contested }: Subject): ReactElement {
  const { t } = useTranslation('appeals');
  const { language } = useCampaign();
  return (
    <Stack gap={2} style={{ overflowWrap: 'anywhere' }}>
      <Group gap="xs">
        <Text span c="dimmed" size="sm">
          {t(`units.${unit}`)}
        </Text>
        <b lang={language}>{nil ? 'NIL' : unit === 'answer' ? answer : passage}</b>
        <TaskLabel label={contested} />
      </Group>
      <Hint lang={language}>{[document, unit === 'answer' && passage].filter(Boolean).join(' · ')}</Hint>
    </Stack>
  );
}

export function Words({ title, children }: { title: string; children: string }): ReactElement {
  return (
    <Blockquote color="gray" p="xs" fz="sm" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      <Text size="xs" fw={700}>
        {title}
      </Text>
      {children}
    </Blockquote>
  );
}

export function Outcome({ decision }: { decision: Decision }): ReactElement {
  const { t } = useTranslation('appeals');
  if (!decision) return <Badge color="yellow">{t('outcome.open')}</Badge>;
  return (
    <Group gap={6}>
      <Text size="sm" fw={600}>
        {t(`outcome.${decision.outcome}`)}
      </Text>
      <TaskLabel label={decision.label} />
    </Group>
  );
}
