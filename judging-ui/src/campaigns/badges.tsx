import { Badge, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Role, Task } from './scope';

const PHASE_COLORS = { draft: 'yellow', scheduled: 'gray', corpus: 'cyan', open: 'teal', closed: 'ink' };

export function PhaseBadge({ task: { timeline, hasCorpus, rehearsal } }: { task: Task }): ReactElement {
  const { t } = useTranslation(['campaigns', 'schedule']);
  const phase = timeline.phase === 'corpus' && !hasCorpus ? 'scheduled' : timeline.phase;
  return (
    <Group gap={6} flex="none">
      {rehearsal && <RehearsalBadge />}
      {timeline.suspension ? (
        <Badge color="yellow">{t('schedule:suspension.badge')}</Badge>
      ) : (
        <Badge color={PHASE_COLORS[phase]}>{t(`phases.${phase}`)}</Badge>
      )}
    </Group>
  );
}

export function RehearsalBadge(): ReactElement {
  const { t } = useTranslation('campaigns');
  return <Badge color="grape">{t('rehearsal')}</Badge>;
}

/** What the viewer is here. */
export function RoleBadges({ roles, team }: { roles: Role[]; team: string | null }): ReactElement {
  const { t } = useTranslation(['campaigns', 'shared']);
  const parts = [...roles.map((role) => t(`shared:roles.${role}`)), ...(team ? [t('team', { team })] : [])];
  return (
    <Text span size="sm" c="dimmed">
      {parts.join(' · ')}
    </Text>
  );
}
