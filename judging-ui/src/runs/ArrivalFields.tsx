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
  /** The team could upload by itself. */
  open: boolean;
  value: Arrival;
  onChange: (arrival: Arrival) => void;
}

type Fields = Partial<Omit<Arrival, 'way'>> & { unofficial?: 'true' };

export function arrivalFields({ way, receivedAt, reason }: Arrival): Fields {
  if (way === 'now') return {};
  return { receivedAt: receivedAt || undefined, reason, unofficial: way === 'unofficial' ? 'true' : undefined };
}

/** The terms on which an organizer uploads in a team's place. */
export function ArrivalFields({ open, value, onChange }: Props): ReactElement {
  const { t } = useTranslation('runs');
  const ways: Arrival['way'][] = open ? ['now', 'earlier', 'unofficial'] : ['earlier', 'unofficial'];
  return (
    <>
      <Radio.Group label={t('arrival.title')} value={value.way} onChange={(way) => onChange({ ...value, way })}>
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
