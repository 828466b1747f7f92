import { Radio, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { ReasonField } from '../campaigns/schedule/ReasonField';
import { TimeField } from '../campaigns/schedule/TimeField';

export interface Arrival {
  way: 'now' | 'earlier' | 'unofficial';
  receivedAt: string;
  reason: string;
}

interface Props {
  ways: Arrival['way'][];
  value: Arrival;
  onChange: (arrival: Arrival) => void;
}

export function arrivalFields({ way, receivedAt, reason }: Arrival): {
  receivedAt?: string;
  reason?: string;
  unofficial?: 'true';
} {
  if (way === 'now') return {};
  return { receivedAt: receivedAt || undefined, reason, unofficial: way === 'unofficial' ? 'true' : undefined };
}

/** The terms on which an organizer uploads in a team's place. */
export function ArrivalFields({ ways, value, onChange }: Props): ReactElement {
  const { t } = useTranslation('runs');
  return (
    <>
      <Radio.Group
        label={t('arrival.title')}
        value={value.way}
        onChange={(chosen) => onChange({ ...value, way: ways.find((way) => way === chosen) ?? value.way })}
      >
        <Stack gap={6} mt={4}>
          {ways.map((way) => (
            <Radio key={way} value={way} label={t(`arrival.${way}`)} />
          ))}
        </Stack>
      </Radio.Group>
      {value.way !== 'now' && (
        <>
          <TimeField
            label={t('arrival.time')}
            required={value.way === 'earlier'}
            value={value.receivedAt}
            onChange={(receivedAt) => onChange({ ...value, receivedAt })}
          />
          <ReasonField value={value.reason} onChange={(reason) => onChange({ ...value, reason })} />
        </>
      )}
    </>
  );
}
