import { Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isRange } from '../../../src/evaluation/ranking';
import { useLanguage, useLocale } from '../base/i18n/language';
import { type Bounds, type Score } from './columns';
import { FULL_DECIMALS } from './precision';

export function useScoreFormat(decimals = FULL_DECIMALS): (value: number) => string {
  const format = new Intl.NumberFormat(useLocale(), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    signDisplay: 'negative',
  });
  return (value) => format.format(value);
}

export function useIntervalFormat(): (interval: number[]) => string {
  const format = new Intl.NumberFormat(useLocale(), { minimumFractionDigits: 3, maximumFractionDigits: 3 });
  const separator = useLanguage() === 'fr' ? ' ; ' : ', ';
  return (interval) => `[${interval.map((bound) => format.format(bound)).join(separator)}]`;
}

/** Small print under a figure or a heading. */
export function Caption({ children }: { children: ReactNode }): ReactElement {
  return (
    <Text size="xs" c="dimmed" fw={400}>
      {children}
    </Text>
  );
}

interface Props {
  score?: Bounds & Partial<Score>;
  decimals?: number;
  /** Without the judged share. A range keeps both its ends, and the high one is quieter. */
  brief?: boolean;
}

export function ScoreValue({ score, decimals, brief = false }: Props): ReactElement {
  const { t } = useTranslation(['results', 'sampling']);
  const locale = useLocale();
  const formatInterval = useIntervalFormat();
  const format = useScoreFormat(decimals);
  if (!score || score.value === null) {
    return (
      <Text span inherit c="dimmed" fw={400}>
        {t('notAvailable')}
      </Text>
    );
  }
  if (score.sampled) {
    const { estimate, low, high } = score.sampled;
    return (
      <>
        <Text inherit style={{ whiteSpace: 'nowrap' }}>
          <abbr title={t('sampling:estimate')} style={{ textDecoration: 'none' }}>
            ≈
          </abbr>{' '}
          {format(estimate)}
        </Text>
        <Caption>
          <span style={{ whiteSpace: 'nowrap' }}>{formatInterval([low, high])}</span>
        </Caption>
      </>
    );
  }
  const { value, upper, judgedShare, provisional } = score;
  const open = upper !== null && isRange(score);
  // A ranking's unjudged documents count as not relevant, without making a range.
  const hasGaps = open || (score.unit === 'document' && (judgedShare ?? 1) < 1);
  // Only shown for an unfinished pool, which must not read 100%.
  const share = Math.min(judgedShare ?? 1, 0.999).toLocaleString(locale, {
    style: 'percent',
    maximumFractionDigits: 1,
  });
  return (
    <>
      <Text inherit>
        {format(value)}
        {open && (
          <Text span inherit c={brief ? 'dimmed' : undefined} fw={brief ? 400 : undefined}>
            –<wbr />
            {format(upper)}
          </Text>
        )}
        {provisional && <abbr title={t('provisional')}>*</abbr>}
      </Text>
      {hasGaps && !brief && typeof judgedShare === 'number' && <Caption>{t('judged', { share })}</Caption>}
    </>
  );
}
