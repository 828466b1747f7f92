import { Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isRange } from '../../../src/evaluation/ranking';
import { useLocale } from '../base/i18n/language';
import type { Bounds } from './columns';
import classes from './ranking.module.css';
import { useScoreFormat } from './ScoreValue';

export interface Span {
  from: number;
  to: number;
}

/** The two ends of all the bars of a table: those of the measure, and wider for scores that go beyond. */
export function scaleFor(scores: Bounds[], { from, to }: Span = { from: 0, to: 1 }): Span {
  const values = scores.flatMap(({ value, upper }) => [value ?? from, upper ?? from]);
  // A sum of shares can pass 1 by a rounding error.
  const rounded = values.map((value) => Number(value.toFixed(6)));
  return { from: Math.floor(Math.min(from, ...rounded)), to: Math.ceil(Math.max(to, ...rounded)) };
}

interface Props {
  score: Bounds & { sampled?: object };
  interval: number[];
  scale: Span;
  decimals: number;
}

/** A dot for the score, a whisker for its interval, and a box for the range that missing verdicts leave. */
export function ScoreBar({
  score: { value, upper, sampled },
  interval: [low, high],
  scale,
  decimals,
}: Props): ReactNode {
  const { t } = useTranslation(['results', 'sampling']);
  const format = useScoreFormat(decimals);
  if (value === null) return null;
  const percent = (figure: number): number => (100 * (figure - scale.from)) / (scale.to - scale.from);
  const open = upper !== null && isRange({ value, upper });
  const hasInterval = low !== undefined && high !== undefined;
  const said = open
    ? t('bar.range', { low: format(value), high: format(upper) })
    : t(sampled ? 'sampling:bar' : 'bar.score', { score: format(value) });
  const description = hasInterval ? `${said} ${t('bar.interval', { low: format(low), high: format(high) })}` : said;
  return (
    <div role="img" aria-label={description} title={description} className={classes['bar']}>
      <svg aria-hidden>
        <line className={classes['track']} x1="0" x2="100%" y1="8" y2="8" />
        {[0, 50, 100].map((tick) => (
          <line key={tick} className={classes['track']} x1={`${tick}%`} x2={`${tick}%`} y1="0" y2="16" />
        ))}
        {open && <RangeBox from={percent(value)} to={percent(upper)} />}
        {hasInterval && <Whisker from={percent(low)} to={percent(high)} />}
        <Dot at={percent(value)} />
      </svg>
    </div>
  );
}

/** The figures above the bars. */
export function BarAxis({ scale }: { scale: Span }): ReactElement {
  const locale = useLocale();
  return (
    <div className={classes['axis']} aria-hidden>
      {[scale.from, (scale.from + scale.to) / 2, scale.to].map((tick) => (
        <span key={tick}>{tick.toLocaleString(locale)}</span>
      ))}
    </div>
  );
}

type Marks = Record<'hasInterval' | 'hasRange', boolean> & { hasEstimate?: boolean };

export function BarLegend({ hasInterval, hasRange, hasEstimate }: Marks): ReactElement | null {
  const { t } = useTranslation(['results', 'sampling']);
  if (!hasInterval && !hasRange && !hasEstimate) return null;
  const entry = (mark: ReactElement, text: string): ReactElement => (
    <div className={classes['legend']}>
      <svg aria-hidden>{mark}</svg>
      {text}
    </div>
  );
  return (
    <Group fz="sm" c="dimmed" style={{ gap: '2px 24px' }}>
      {entry(
        <Dot at={50} />,
        hasEstimate ? t('sampling:legend.estimate') : t(hasRange ? 'legend.lowEnd' : 'legend.score'),
      )}
      {hasEstimate && entry(<Whisker from={0} to={100} />, t('sampling:legend.interval'))}
      {hasInterval && !hasEstimate && entry(<Whisker from={0} to={100} />, t('legend.interval'))}
      {hasRange && entry(<RangeBox from={0} to={100} />, t('legend.range'))}
    </Group>
  );
}

// The places of these marks are in percents of the bar's width.

function Dot({ at }: { at: number }): ReactElement {
  return <circle className={classes['dot']} cx={`${at}%`} cy="8" r="4" />;
}

function Whisker({ from, to }: Span): ReactElement {
  return (
    <g className={classes['whisker']}>
      <line x1={`${from}%`} x2={`${to}%`} y1="8" y2="8" />
      <line x1={`${from}%`} x2={`${from}%`} y1="4" y2="12" />
      <line x1={`${to}%`} x2={`${to}%`} y1="4" y2="12" />
    </g>
  );
}

function RangeBox({ from, to }: Span): ReactElement {
  return <rect className={classes['range']} x={`${from}%`} width={`${to - from}%`} y="1.5" height="13" />;
}
