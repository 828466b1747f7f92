import { Table, Text, VisuallyHidden } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { groupBy } from '../../../src/evaluation/collections';
import { isRange, rankBy } from '../../../src/evaluation/ranking';
import { figureOf, merit } from '../../../src/evaluation/scores';
import { ScrollingTable } from '../base/ui';
import type { Schemas } from '../base/api/client';
import { type Column, firstOfEachUnit, isOf, type Score, scoreIn, shownBounds } from './columns';
import { decimalsFor, FEW_DECIMALS, FULL_DECIMALS } from './precision';
import classes from './ranking.module.css';
import { RankingCell, type RankingColumn, RankingHeading, statisticsOf } from './RankingColumn';
import { RunLink } from './RunLink';
import { RunMarks } from './RunMarks';
import { BarLegend, scaleFor } from './ScoreBar';
import { useIsPhone, useResultsView } from './view';

type Run = Schemas['RunResults'];

interface Props {
  task: Schemas['TaskResults'];
  columns: [Column, ...Column[]];
  tables: Schemas['SignificanceTable'][];
}

const UNIT_EDGE = { borderLeft: '1px solid var(--table-border-color)' };
/** With more columns than this, the bars go under their scores. */
const FEW_COLUMNS = 4;

export function RankingTable({ task, columns, tables }: Props): ReactElement {
  const { t } = useTranslation('results');
  const { details } = useResultsView();
  const isPhone = useIsPhone();
  const [chosen, setChosen] = useState<string>();
  const lead = columns.find(({ key }) => key === chosen) ?? columns[0];
  const scoresIn = (column: Column): Score[] => task.runs.flatMap((run) => scoreIn(run, column) ?? []).map(shownBounds);
  const ranked = (standing: Run['standing']): { row: Run; rank: number | null }[] =>
    rankBy(
      task.runs.filter((run) => run.standing === standing),
      (run) => merit(lead.measure, figureOf(scoreIn(run, lead))),
    );
  const apart = [
    { title: t('unranked'), runs: [...ranked('baseline'), ...ranked('unofficial'), ...ranked('disqualified')] },
    { title: t('laterRuns'), runs: ranked('later') },
  ].filter(({ runs }) => runs.length > 0);
  const drawn = columns.map((column): RankingColumn => ({
    ...column,
    decimals: decimalsFor(scoresIn(column), details ? FULL_DECIMALS : FEW_DECIMALS),
    tested: column.subset === 'all' ? (tables.find(isOf(column))?.runs ?? []) : [],
    scale: column === lead ? scaleFor(scoresIn(lead), lead.measure.span) : undefined,
  }));
  const edgeOf = (column: Column): object | undefined =>
    firstOfEachUnit(drawn).includes(column) ? UNIT_EDGE : undefined;
  const hasInterval = drawn.some((one) => one.scale && task.runs.some((run) => statisticsOf(run, one)?.interval));
  // On a phone, the team and the run share a column.
  const nameColumns = isPhone ? (['run'] as const) : (['team', 'run'] as const);
  const headingRows = lead.bare ? 1 : 2;

  const headings = drawn.map((column) => (
    <Table.Th
      key={column.key}
      ta="right"
      style={edgeOf(column)}
      aria-sort={column.scale && (column.measure.lowerIsBetter ? 'ascending' : 'descending')}
    >
      <RankingHeading task={task} column={column} onChoose={() => setChosen(column.key)} />
    </Table.Th>
  ));
  const unitHeadings = [...groupBy(columns, ({ unit }) => unit)].map(([unit, own]) => (
    <Table.Th key={unit} ta="center" style={UNIT_EDGE} colSpan={own.length}>
      {t(`units.${unit}`)}
    </Table.Th>
  ));

  const rowOf = (run: Run, rank: number | null): ReactElement => (
    <Table.Tr key={run.id} bg={run.own ? 'var(--mantine-color-default-hover)' : undefined}>
      <Table.Td fw={700}>{rank}</Table.Td>
      {!isPhone && (
        <Table.Td fw={700}>
          <div className={classes['name']}>{run.team}</div>
        </Table.Td>
      )}
      <Table.Th scope="row" fw={400}>
        <div className={classes['name']}>
          {isPhone && (
            <Text inherit fw={700}>
              {run.team}
            </Text>
          )}
          <RunLink task={task.id} run={run.id} disabled={!run.detailed}>
            {run.name}
          </RunLink>
        </div>
        <RunMarks run={run} />
      </Table.Th>
      {drawn.map((column) => (
        <Table.Td key={column.key} ta="right" fw={column.scale && 700} style={edgeOf(column)}>
          <RankingCell task={task} run={run} column={column} />
        </Table.Td>
      ))}
    </Table.Tr>
  );

  return (
    <>
      <ScrollingTable
        label={t('ranking', { title: task.title })}
        className={classes['table']}
        data-roomy={!details && columns.length <= FEW_COLUMNS}
        horizontalSpacing={isPhone ? 5 : 'xs'}
        highlightOnHover
      >
        <Table.Thead style={{ verticalAlign: 'top' }}>
          <Table.Tr>
            <Table.Th rowSpan={headingRows} w={isPhone ? 20 : 56} style={{ verticalAlign: 'bottom' }}>
              {isPhone ? <VisuallyHidden>{t('rank')}</VisuallyHidden> : t('rank')}
            </Table.Th>
            {nameColumns.map((name) => (
              <Table.Th key={name} rowSpan={headingRows} style={{ verticalAlign: 'bottom' }}>
                {t(name)}
              </Table.Th>
            ))}
            {lead.bare ? headings : unitHeadings}
          </Table.Tr>
          {!lead.bare && <Table.Tr>{headings}</Table.Tr>}
        </Table.Thead>
        <Table.Tbody style={{ verticalAlign: 'baseline' }}>
          {ranked('official').map(({ row, rank }) => rowOf(row, rank))}
        </Table.Tbody>
        {apart.map(({ title, runs }) => (
          <Table.Tbody key={title} style={{ verticalAlign: 'baseline' }}>
            <Table.Tr>
              <Table.Th scope="rowgroup" colSpan={1 + nameColumns.length + columns.length} pt="lg" c="dimmed">
                {title}
              </Table.Th>
            </Table.Tr>
            {runs.map(({ row }) => rowOf(row, null))}
          </Table.Tbody>
        ))}
      </ScrollingTable>
      <BarLegend
        hasInterval={hasInterval}
        hasEstimate={scoresIn(lead).some(({ sampled }) => sampled)}
        hasRange={scoresIn(lead).some(isRange)}
      />
    </>
  );
}
