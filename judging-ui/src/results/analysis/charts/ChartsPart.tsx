import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { useLanguage, useLocale } from '../../../base/i18n/language';
import { type Column, columnsOf, isOf, mainColumns, scoreIn } from '../../columns';
import { runName, useColumnName, useSubsetName } from '../../names';
import { useResultsView } from '../../view';
import { QueryBoundary } from '../../../base/shared/QueryBoundary';
import type { PartProps } from '../PairTests';
import { type Statistics, useMatrix, useStatistics } from '../queries';
import { Chart } from './Chart';
import { dotPlot, type Frame, heatMap, intervalPlot, OPEN_COLOR, type Point, sharePlot, WIDTH } from './plots';

const RANK_COLORS = ['#08306b', '#2171b5', '#6baed6', '#a9cce3', '#d0e1f2'];
const NOTHING = '#c9ccd3';
const LABEL_COLORS = {
  correct: '#009e73',
  unsupported: '#cc79a7',
  inexact: '#e69f00',
  incorrect: '#8c2d04',
  unjudged: NOTHING,
};

export default function ChartsPart(props: PartProps): ReactElement {
  return (
    <QueryBoundary query={useStatistics(props.task)}>
      {(statistics) => <Charts {...props} statistics={statistics} />}
    </QueryBoundary>
  );
}

function Charts({ task, column, statistics }: PartProps & { statistics: Statistics }): ReactElement {
  const { t } = useTranslation(['analysis', 'campaigns']);
  const locale = useLocale();
  const language = useLanguage();
  const columnName = useColumnName();
  const subsetName = useSubsetName();
  const { lenient } = useResultsView();
  const ranked = (statistics.tables.find(isOf(column))?.runs ?? []).map((one) => ({
    ...one,
    run: runName(task, one.id),
  }));
  const runs = ranked.map(({ run }) => run);
  const unit = t(`units.${column.unit}`).toLowerCase();
  const chart = (name: string, title: string, axis: string, draw: (frame: Frame) => SVGSVGElement): ReactElement => (
    <Chart
      key={name}
      title={title}
      fileName={`${task.id}-${column.unit}-${name}`}
      draw={() =>
        draw({ title, axis, runs, locale, open: t(name === 'intervals' ? 'charts.range' : 'charts.undecided') })
      }
    />
  );
  const pointsOf = (columns: Column[], nameOf: (one: Column) => string): Point[] =>
    columns.flatMap((one) =>
      task.runs.flatMap((run) => {
        const { value = null, upper } = scoreIn(run, one) ?? {};
        return value === null ? [] : { run: runName(task, run.id), series: nameOf(one), value, upper };
      }),
    );

  const byType = columnsOf(task, { breakdown: 'types', lenient }).filter((one) => one.unit === column.unit);
  const strictName = (one: Column): string | undefined => one.key.split(' ')[1];
  const byUnit = mainColumns(task, lenient).filter((one) => strictName(one) === strictName(column));
  const profiles = statistics.profiles
    .filter((one) => one.unit === column.unit)
    .map((one) => ({ ...one, run: runName(task, one.run) }));
  const depth = Math.min(RANK_COLORS.length, profiles[0]?.firstCorrect.length ?? 0);
  const isCut = (profiles[0]?.firstCorrect.length ?? 0) > depth;
  const rankName = (place: number): string => (isCut && place >= depth - 1 ? `${depth}+` : String(place + 1));
  const rankKeys = [
    ...RANK_COLORS.slice(0, depth).map((color, place) => ({ name: rankName(place), color })),
    { name: t('charts.never'), color: NOTHING },
    ...(profiles.some(({ undecided }) => undecided > 0) ? [{ name: t('charts.undecided'), color: OPEN_COLOR }] : []),
  ];
  const ranks = profiles.flatMap(({ run, firstCorrect, noneCorrect, undecided }) => [
    ...firstCorrect.map((value, place) => ({ run, series: rankName(place), value })),
    { run, series: t('charts.never'), value: noneCorrect },
    ...(undecided > 0 ? [{ run, series: t('charts.undecided'), value: undecided }] : []),
  ]);
  const labels = (Object.keys(LABEL_COLORS) as (keyof typeof LABEL_COLORS)[])
    .filter((label) => profiles.some((one) => one.labels[label] > 0))
    .map((label) => ({
      label,
      color: LABEL_COLORS[label],
      name: label === 'unjudged' ? t('charts.unjudged') : t(`campaigns:labels.${label}`),
    }));
  const mix = profiles.flatMap(({ run, labels: counts }) =>
    labels.map(({ label, name }) => ({ run, series: name, value: counts[label] })),
  );
  const measure = column.measure.title[language];

  return (
    <Group align="flex-start" gap="sm">
      {chart('intervals', t('charts.intervals', { name: columnName(column) }), measure, (frame) =>
        intervalPlot(frame, ranked),
      )}
      {byType.length > 1 &&
        chart(
          'types',
          t('charts.types', { unit }),
          [...new Set(byType.map((one) => one.measure.title[language]))].join(' / '),
          (frame) =>
            dotPlot(
              frame,
              pointsOf(byType, (one) => subsetName(one.subset)),
            ),
        )}
      {byUnit.length > 1 &&
        chart('units', t('charts.units'), measure, (frame) =>
          dotPlot(
            frame,
            pointsOf(byUnit, (one) => t(`units.${one.unit}`)),
          ),
        )}
      {ranks.some(({ value }) => value > 0) &&
        chart('first-correct', t('charts.first', { unit }), t('charts.ofQuestions'), (frame) =>
          sharePlot(frame, rankKeys, ranks),
        )}
      {mix.length > 0 &&
        chart('labels', t('charts.labels', { unit }), t('charts.ofResponses'), (frame) =>
          sharePlot(frame, labels, mix),
        )}
      {task.runs.some(({ detailed }) => detailed) && <QuestionMap task={task} column={column} runs={runs} />}
    </Group>
  );
}

function QuestionMap({ task, column, runs }: PartProps & { runs: string[] }): ReactElement | null {
  const { t } = useTranslation('analysis');
  const locale = useLocale();
  const columnName = useColumnName();
  const points = (useMatrix(task).data?.runs ?? []).flatMap(({ id, byQuestion }) => {
    const run = runName(task, id);
    return byQuestion
      .filter(isOf(column))
      .flatMap(({ question, value, upper }) => (value === null ? [] : { run, series: question, value, upper }));
  });
  if (points.length === 0) return null;
  const title = t('charts.map', { name: columnName(column) });
  const frame = {
    title,
    axis: t('charts.easiestFirst'),
    runs: runs.filter((run) => points.some((one) => one.run === run)),
    locale,
    width: 2 * WIDTH,
    open: t('charts.undecided'),
  };
  return <Chart title={title} fileName={`${task.id}-${column.unit}-questions`} draw={() => heatMap(frame, points)} />;
}
