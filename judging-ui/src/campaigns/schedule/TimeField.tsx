import { Text, TextInput } from '@mantine/core';
import { DateTime as Instant } from 'luxon';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { DateTime } from '../../base/ui';
import { useCampaign } from '../scope';

interface Props {
  label: string;
  /** An instant, or a time as it was typed; the API reads both. Empty for none. */
  value: string;
  onChange: (typed: string) => void;
  required?: boolean;
}

const WALL_CLOCK = "yyyy-MM-dd'T'HH:mm";

/** Null for a typed time that a clock change skips or repeats. */
function instantOf(value: string, zone: string): Date | null {
  const instant = Instant.fromISO(value, { zone });
  if (!instant.isValid) return null;
  const precise = value.startsWith(instant.toFormat(WALL_CLOCK)) && instant.getPossibleOffsets().length === 1;
  return precise || value.endsWith('Z') ? instant.toJSDate() : null;
}

/** A field's value as it reads in the campaign's zone. */
export function wallClockOf(value: string, zone: string): string {
  return Instant.fromISO(value, { zone }).toFormat('yyyy-MM-dd HH:mm');
}

/** A time typed in the campaign's zone, and echoed in the viewer's. */
export function TimeField({ label, value, onChange, required }: Props): ReactElement {
  const { t } = useTranslation('schedule');
  const zone = useCampaign().timezone;
  const instant = instantOf(value, zone);
  const wallClock = value.endsWith('Z') ? Instant.fromISO(value, { zone }).toFormat(WALL_CLOCK) : value;
  return (
    <div>
      <TextInput
        type="datetime-local"
        max="9999-12-31T23:59"
        label={label}
        description={t('time.zone', { zone })}
        required={required}
        value={wallClock}
        error={value !== '' && !instant && t('time.unclear', { zone })}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      {instant && (
        <Text size="xs" c="dimmed" mt={4}>
          {t('time.yours')} <DateTime value={instant.toISOString()} />
        </Text>
      )}
    </div>
  );
}
