import { Badge, Group, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';
import { STATE_COLORS } from '../runs/run-state';
import { Caption } from './ScoreValue';

/** All that sets a run apart, with the reasons. */
export function RunMarks({ run }: { run: Omit<Schemas['RunResults'], 'detailed'> }): ReactElement | null {
  const { t } = useTranslation(['results', 'runs']);
  const { standing, standingReason, uploadedByOrganizer, uploadReason, pseudonym } = run;
  if (standing === 'official' && !uploadedByOrganizer && !pseudonym) return null;
  const mark = (color: string, name: string, reason: string | null): ReactElement => (
    <Group gap={6}>
      <Badge color={color}>{name}</Badge>
      {reason}
    </Group>
  );
  return (
    <Stack gap={2} fz="xs" fw={400} maw="44ch" style={{ whiteSpace: 'normal' }}>
      {pseudonym && <Caption>{t('pseudonym', { name: pseudonym })}</Caption>}
      {standing !== 'official' && mark(STATE_COLORS[standing], t(`runs:status.${standing}`), standingReason)}
      {uploadedByOrganizer && mark('gray', t('uploadedByOrganizer'), uploadReason)}
    </Stack>
  );
}
