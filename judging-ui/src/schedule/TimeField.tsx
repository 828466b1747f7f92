import { Text, TextInput } from '@mantine/core';
import { DateTime as Instant } from 'luxon';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { parseInstant } from '../../../src/formats/dates';
import { useCampaign } from '../campaigns/scope';
import { DateTime } from '../shared/DateTime';

interface Props {
  label: string;
  /** An instant, or a time as it was typed; the API reads both. Empty for none. */
  value: string;
  onChange: (typed: string) => void;
  required?: boolean;
}

/** A time typed in the campaign's zone, and echoed in the viewer's. */
export function TimeField({ label, value, onChange, required }: Props): ReactElement {
  const { t } = useTranslation('schedule');
  const zone = useCampaign().timezone;
  const instant = parseInstant(value, zone);
  const wallClock = value.endsWith('Z') ? Instant.fromISO(value, { zone }).toFormat("yyyy-MM-dd'T'HH:mm") : value;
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
