import { Badge, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Role, Task } from './scope';

const PHASE_COLORS = { draft: 'yellow', scheduled: 'gray', corpus: 'cyan', open: 'teal', closed: 'ink' };

export function PhaseBadge({ task: { timeline, hasCorpus } }: { task: Task }): ReactElement {
  const { t } = useTranslation('campaigns');
  const phase = timeline.phase === 'corpus' && !hasCorpus ? 'scheduled' : timeline.phase;
  return (
    <Badge color={PHASE_COLORS[phase]} flex="none">
      {t(`phases.${phase}`)}
    </Badge>
  );
}

/** What the viewer is here. */
export function Standing({ roles, team }: { roles: Role[]; team: string | null }): ReactElement {
  const { t } = useTranslation(['campaigns', 'shared']);
  const parts = [...roles.map((role) => t(`shared:roles.${role}`)), ...(team ? [t('team', { team })] : [])];
  return (
    <Text span size="sm" c="dimmed">
      {parts.join(' · ')}
    </Text>
  );
}
