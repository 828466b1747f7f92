import { Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TIE_TOLERANCE } from '../../../src/evaluation/ranking';
import type { Schemas } from '../base/api/client';
import { type Column, isOf, scoreIn } from './columns';
import classes from './ranking.module.css';
import { RunLink } from './RunLink';
import { type Scale, ScoreBar } from './ScoreBar';
import { ScoreValue, useIntervalFormat } from './ScoreValue';

type Run = Schemas['RunResults'];
type SignificanceTable = Schemas['SignificanceTable'];

/** A score's interval and letters. The statistics come after the scores, and may still be those of an earlier verdict. */
export function statisticsOf(
  run: Run,
  column: Column,
  tables: SignificanceTable[],
): SignificanceTable['runs'][number] | undefined {
  const tested = column.subset === 'all' ? tables.find(isOf(column))?.runs.find(({ id }) => id === run.id) : undefined;
  const value = scoreIn(run, column)?.value ?? NaN;
  return tested && Math.abs(tested.value - value) < TIE_TOLERANCE ? tested : undefined;
}

interface Props {
  task: string;
  run: Run;
  column: Column;
  tables: SignificanceTable[];
  decimals: number;
  details: boolean;
  /** Given for the leading column, which has the bars. */
  scale?: Scale;
}

export function RankingCell({ task, run, column, tables, decimals, details, scale }: Props): ReactElement {
  const { t } = useTranslation('results');
  const formatInterval = useIntervalFormat();
  const score = scoreIn(run, column);
  const statistics = statisticsOf(run, column, tables);
  const figure = <ScoreValue score={score} decimals={decimals} brief={!details} />;
  const value = score?.value ?? null;
  return (
    <div className={scale && classes['lead']}>
      <div>
        {run.detailed && value !== null ? (
          <RunLink quiet task={task} run={run.id} subset={column.subset}>
            {figure}
          </RunLink>
        ) : (
          figure
        )}
        {details && statistics?.interval && (
          <Text size="xs" c="dimmed" fw={400} style={{ whiteSpace: 'nowrap' }}>
            {formatInterval(statistics.interval)}{' '}
            <b title={t('groups', { letters: statistics.groups.join(', ') })}>{statistics.groups.join(' ')}</b>
          </Text>
        )}
      </div>
      {scale && value !== null && (
        <ScoreBar
          value={value}
          upper={score?.upper ?? null}
          interval={statistics?.interval ?? null}
          scale={scale}
          decimals={decimals}
        />
      )}
    </div>
  );
}
