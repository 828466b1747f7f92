import { Text, UnstyledButton } from '@mantine/core';
import { ArrowDownIcon, ArrowUpIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { TIE_TOLERANCE } from '../../../src/evaluation/ranking';
import { figureOf } from '../../../src/evaluation/scores';
import type { Schemas } from '../base/api/client';
import { useLanguage } from '../base/i18n/language';
import { type Column, scoreIn, shownBounds, type TaskResults } from './columns';
import { useSubsetName } from './names';
import classes from './ranking.module.css';
import { RunLink } from './RunLink';
import { BarAxis, ScoreBar, type Span } from './ScoreBar';
import { Caption, ScoreValue, useIntervalFormat, useScoreFormat } from './ScoreValue';
import { useIsPhone, useResultsView } from './view';

type Run = Schemas['RunResults'];
type Tested = Schemas['SignificanceTable']['runs'][number];

/** A column as a ranking draws it. */
export interface RankingColumn extends Column {
  decimals: number;
  tested: Tested[];
  /** Given for the leading column, which has the bars. */
  scale?: Span;
}

interface Props {
  task: TaskResults;
  column: RankingColumn;
}

/** A score's interval and letters. The statistics come after the scores, and may still be those of an earlier verdict. */
export function statisticsOf(run: Run, column: RankingColumn): Tested | undefined {
  const value = figureOf(scoreIn(run, column)) ?? NaN;
  return column.tested.find((one) => one.id === run.id && Math.abs(one.value - value) < TIE_TOLERANCE);
}

export function RankingHeading({ task, column, onChoose }: Props & { onChoose: () => void }): ReactElement {
  const { t } = useTranslation(['results', 'questions', 'sampling']);
  const language = useLanguage();
  const subsetName = useSubsetName();
  const { details } = useResultsView();
  const isPhone = useIsPhone();
  const { measure, scale } = column;
  const Arrow = measure.lowerIsBetter ? ArrowUpIcon : ArrowDownIcon;
  const { reference } = task.layout;
  const format = useScoreFormat(column.decimals);
  // In a comparison by pairs, each run has its own number.
  const [count = 0, ...others] = new Set(task.runs.flatMap((run) => scoreIn(run, column)?.questions || []));
  const sampled = task.runs.map((run) => scoreIn(run, column)?.sampled).find(Boolean);
  const help = `${measure.definition[language]}\n${t('rankBy')}`;
  return (
    <div className={scale && classes['lead']}>
      <div>
        <UnstyledButton fz="inherit" fw="inherit" ta="right" title={help} onClick={onChoose}>
          {scale && <Arrow size={14} aria-hidden style={{ verticalAlign: -2, marginRight: 2 }} />}
          {measure.title[language]}{' '}
          {column.subset !== 'all' && (
            <Text span inherit display="block">
              {subsetName(column.subset)}
            </Text>
          )}
        </UnstyledButton>
        {sampled && <Caption>{t('sampling:heading', { sampled: sampled.questions, total: count })}</Caption>}
        {!sampled && (details || !isPhone) && others.length === 0 && count > 0 && (
          <Caption>{column.bare ? `n = ${count}` : t('questions:count', { count })}</Caption>
        )}
        {reference?.subset === column.subset && (
          <Caption>{t('figure', { name: reference.title[language], value: format(reference.value) })}</Caption>
        )}
      </div>
      {scale && <BarAxis scale={scale} />}
    </div>
  );
}

export function RankingCell({ task, column, run }: Props & { run: Run }): ReactElement {
  const { t } = useTranslation('results');
  const { details } = useResultsView();
  const formatInterval = useIntervalFormat();
  const { decimals, scale } = column;
  const score = scoreIn(run, column);
  const hasValue = typeof score?.value === 'number';
  const { interval, groups = [] } = statisticsOf(run, column) ?? {};
  const whisker = score?.sampled ? [score.sampled.low, score.sampled.high] : interval;
  return (
    <div className={scale && classes['lead']}>
      <div>
        <RunLink quiet task={task.id} run={run.id} subset={column.subset} disabled={!run.detailed || !hasValue}>
          <ScoreValue score={score} decimals={decimals} brief={!details} />
        </RunLink>
        {details && interval && (
          <Text size="xs" c="dimmed" fw={400} style={{ whiteSpace: 'nowrap' }}>
            {!score?.sampled && formatInterval(interval)}{' '}
            <b title={t('groups', { letters: groups.join(', ') })}>{groups.join(' ')}</b>
          </Text>
        )}
      </div>
      {scale && score && (
        <ScoreBar score={shownBounds(score)} interval={whisker ?? []} scale={scale} decimals={decimals} />
      )}
    </div>
  );
}
