import { Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { sum } from '../../../../../src/evaluation/collections';
import { ESTIMATE } from '../../../../../src/evaluation/sampling/summary';
import { useLanguage } from '../../../base/i18n/language';
import { Hint } from '../../../base/ui';
import { resultPartsOf } from '../../../kinds/forms';
import { type Column, columnsOf, isOf, mainColumns, scoreIn, shownBounds } from '../../columns';
import { runName, useColumnName, useSubsetName } from '../../names';
import { useResultsView } from '../../view';
import { AnalysisBoundary } from '../AnalysisBoundary';
import type { PartProps } from '../part';
import { useMatrix, useStatistics } from '../queries';
import { Chart } from './Chart';
import { dotPlot, heatMap, intervalPlot, type Point, WIDTH } from './plots';

/** Beyond this, a heat map cannot be read, and takes the browser seconds to draw. */
const MOST_CELLS = 20_000;

export default function ChartsPart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation(['analysis', 'results']);
  const language = useLanguage();
  const columnName = useColumnName();
  const subsetName = useSubsetName();
  const { lenient } = useResultsView();
  const statistics = useStatistics(task);
  const tested = statistics.data?.tables.find(isOf(column))?.runs ?? [];
  const ranked = tested.map((one) => ({ ...one, run: runName(task, one.id) }));
  const runs = ranked.map(({ run }) => run);
  const measureOf = (one: Column): string => {
    const title = one.measure.title[language];
    return task.runs.some((run) => scoreIn(run, one)?.sampled) ? `${title} (${ESTIMATE[language]})` : title;
  };
  const unitOf = (one: Column): string => t(`results:units.${one.unit}`);

  const dotChart = (name: string, title: string, columns: Column[], nameOf: (one: Column) => string): ReactElement => {
    const points = columns.flatMap((one) =>
      task.runs.flatMap((run): Point[] => {
        const score = scoreIn(run, one);
        const { value = null, upper } = score ? shownBounds(score) : {};
        return value === null ? [] : [{ run: runName(task, run.id), series: nameOf(one), value, upper }];
      }),
    );
    const axis = [...new Set(columns.map(measureOf))].join(' / ');
    const fileName = `${task.id}-${column.unit}-${name}`;
    return <Chart fileName={fileName} frame={{ title, axis, runs }} draw={(frame) => dotPlot(frame, points)} />;
  };
  const byType = columnsOf(task, { breakdown: 'types', lenient }).filter(({ unit }) => unit === column.unit);
  const byUnit = mainColumns(task, lenient).filter(({ strict }) => strict === column.strict);
  const typesTitle = t('charts.types', { unit: unitOf(column).toLowerCase() });
  const cells = sum(task.runs, (run) => (run.detailed ? (scoreIn(run, column)?.questions ?? 0) : 0));
  const OwnCharts = resultPartsOf(task).Charts;

  const charts = (
    <Group align="flex-start" gap="sm">
      <Chart
        fileName={`${task.id}-${column.unit}-intervals`}
        frame={{ title: t('charts.intervals', { name: columnName(column) }), axis: measureOf(column), runs }}
        draw={(frame) => intervalPlot({ ...frame, open: t('charts.range') }, ranked)}
      />
      {byType.length > 1 && dotChart('types', typesTitle, byType, ({ subset }) => subsetName(subset))}
      {byUnit.length > 1 && dotChart('units', t('charts.units'), byUnit, unitOf)}
      {OwnCharts && <OwnCharts task={task} column={column} runs={runs} />}
      {cells > 0 && cells <= MOST_CELLS && <QuestionMap task={task} column={column} runs={runs} />}
      {cells > MOST_CELLS && <Hint>{t('charts.mapTooLarge')}</Hint>}
    </Group>
  );
  return <AnalysisBoundary query={statistics}>{() => charts}</AnalysisBoundary>;
}

function QuestionMap({ task, column, runs }: PartProps & { runs: string[] }): ReactElement | null {
  const { t } = useTranslation('analysis');
  const columnName = useColumnName();
  const points = (useMatrix(task, column).data?.runs ?? []).flatMap(({ id, byQuestion }) => {
    const run = runName(task, id);
    return byQuestion
      .filter(isOf(column))
      .flatMap(({ question, value, upper }) => (value === null ? [] : { run, series: question, value, upper }));
  });
  if (points.length === 0) return null;
  const frame = {
    title: t('charts.map', { name: columnName(column) }),
    axis: t('charts.easiestFirst'),
    runs: runs.filter((run) => points.some((one) => one.run === run)),
    width: 2 * WIDTH,
  };
  return (
    <Chart
      fileName={`${task.id}-${column.unit}-questions`}
      frame={frame}
      draw={(all) => heatMap(all, points, column.measure)}
    />
  );
}
