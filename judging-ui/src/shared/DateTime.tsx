import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocale } from '../i18n/language';

interface Props {
  /** An ISO 8601 instant. */
  value: string;
  /** The campaign's IANA zone. */
  timeZone?: string;
  seconds?: boolean;
}

/** An instant in the viewer's zone, named, and in the campaign's when its clocks read otherwise. */
export function DateTime({ value, timeZone, seconds = false }: Props): ReactElement {
  const { t } = useTranslation();
  const locale = useLocale();
  const format = (zone?: string): string =>
    new Date(value).toLocaleString(locale, {
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: 'numeric',
      minute: '2-digit',
      second: seconds ? '2-digit' : undefined,
      timeZone: zone,
      timeZoneName: 'short',
    });
  const [own, campaign] = [format(), format(timeZone)];

  return (
    <time dateTime={value}>
      {own}
      {campaign !== own && (
        <Text span c="dimmed" fz="0.875em">
          {` (${t('campaignTime', { time: campaign })})`}
        </Text>
      )}
    </time>
  );
}
