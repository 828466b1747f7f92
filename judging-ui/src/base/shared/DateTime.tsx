import { Text } from '@mantine/core';
import { DateTime as Instant } from 'luxon';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocale } from '../i18n/language';

interface Props {
  /** An ISO 8601 instant. */
  value: string;
  /** The campaign's zone: an IANA name, or a fixed offset such as UTC-12, which Intl alone rejects. */
  timeZone?: string;
  seconds?: boolean;
}

/** An instant in the viewer's zone, named, and in the campaign's when its clocks read otherwise. */
export function DateTime({ value, timeZone, seconds = false }: Props): ReactElement {
  const { t } = useTranslation();
  const locale = useLocale();
  const format = (instant: Instant): string =>
    instant.setLocale(locale).toLocaleString({
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
      second: seconds ? '2-digit' : undefined,
      timeZoneName: 'short',
    });
  const own = Instant.fromISO(value);
  const campaign = Instant.fromISO(value, { zone: timeZone });

  return (
    <time dateTime={value}>
      {format(own)}
      {campaign.offset !== own.offset && (
        <Text span c="dimmed" fz="0.875em">
          {` (${t('campaignTime', { time: format(campaign) })})`}
        </Text>
      )}
    </time>
  );
}
