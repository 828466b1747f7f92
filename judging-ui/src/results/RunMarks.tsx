import { Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import type { Schemas } from '../base/api/client';

const STANDING_COLORS = { baseline: 'ink', unofficial: 'yellow', later: 'grape', disqualified: 'red' };

/** All that sets a run apart, with the reasons. */
export function RunMarks({ run }: { run: Omit<Schemas['RunResults'], 'detailed'> }): ReactElement | null {
  const { t } = useTranslation('results');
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
      {pseudonym && (
        <Text inherit c="dimmed">
          {t('pseudonym', { name: pseudonym })}
        </Text>
      )}
      {standing !== 'official' && mark(STANDING_COLORS[standing], t(`standing.${standing}`), standingReason)}
      {uploadedByOrganizer && mark('gray', t('uploadedByOrganizer'), uploadReason)}
    </Stack>
  );
}
