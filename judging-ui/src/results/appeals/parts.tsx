import { Badge, Blockquote, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../../base/api/client';
import { useTask } from '../../campaigns/scope';
import { formOf } from '../../kinds/forms';
import type { ContestedProps } from '../../kinds/item-form';
import { TaskLabel } from '../../kinds/TaskLabel';

type Props = ContestedProps['response'] & { contested: string };

export function Contested({ contested, ...response }: Props): ReactElement {
  const form = formOf(useTask().task);
  return (
    <div style={{ overflowWrap: 'anywhere' }}>
      <form.Contested response={response}>
        <TaskLabel label={contested} scale={response.scale} />
      </form.Contested>
    </div>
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

export function Outcome({ decision, scale }: Pick<Schemas['AppealCase'], 'decision' | 'scale'>): ReactElement {
  const { t } = useTranslation('appeals');
  if (!decision) return <Badge color="yellow">{t('outcome.open')}</Badge>;
  return (
    <Group gap={6}>
      <Text size="sm" fw={600}>
        {t(`outcome.${decision.outcome}`)}
      </Text>
      <TaskLabel label={decision.label} scale={scale} />
    </Group>
  );
}
