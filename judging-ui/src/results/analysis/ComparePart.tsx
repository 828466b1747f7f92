import { Group, NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useTranslation } from 'react-i18next';
import { isRange, outcomeOf } from '../../../../src/evaluation/ranking';
import { Hint, Loading, QueryBoundary, useGet, useUrlFilters } from '../../base/ui';
import type { Schemas } from '../../base/api/client';
import { QuestionImage } from '../../questions/QuestionImage';
import { type Bounds, type Column, isOf } from '../columns';
import { runName } from '../names';
import { RunLink } from '../RunLink';
import { ScoreValue } from '../ScoreValue';
import { type FigureColumn, FigureTable } from './FigureTable';
import { pairsOf, PairTable } from './PairTests';
import type { PartProps } from './part';
import { RESULTS, useFigures, useMatrix, whenScoresMove } from './queries';

interface Row {
  id: string;
  text: string;
  a: Bounds;
  b: Bounds;
  gap: number;
}

/** The largest gaps first. */
function rowsOf({ questions, runs }: Schemas['ResultMatrix'], column: Column, ids: string[]): Row[] {
  const [first, second] = ids.map((id) => {
    const scores = runs.find((run) => run.id === id)?.byQuestion.filter(isOf(column)) ?? [];
    return new Map(scores.filter(({ value }) => value !== null).map((score) => [score.question, score]));
  });
  const rows = questions.flatMap(({ id, text }) => {
    const a = first?.get(id);
    const b = second?.get(id);
    return a && b ? { id, text, a, b, gap: (a.value ?? 0) - (b.value ?? 0) } : [];
  });
  return rows.sort((one, other) => Math.abs(other.gap) - Math.abs(one.gap));
}

export function ComparePart({ task, column }: PartProps): ReactElement {
  const { t } = useTranslation(['analysis', 'questions']);
  const filters = useUrlFilters<'a' | 'b'>();
  const choices = task.runs.flatMap(({ id, detailed }) => (detailed ? { value: id, label: runName(task, id) } : []));
  const [a = '', b = ''] = (['a', 'b'] as const).map(
    (side, place) => (choices.find(({ value }) => value === filters.get(side)) ?? choices[place])?.value,
  );
  const { path, query } = useFigures(task.id);
  const params = { path, query: { ...query, a, b } };
  const { data: test, isPlaceholderData } = useGet(`${RESULTS}/comparison`, params, whenScoresMove(task, a !== b));
  const matrix = useMatrix(task, column, [a, b]);
  const pairs = a === b || isPlaceholderData ? [] : pairsOf(test, column);
  const scoreColumn = (side: 'a' | 'b', run: string): FigureColumn<Row> => ({
    header: runName(task, run),
    numeric: true,
    cell: (row) => (
      <RunLink quiet task={task.id} run={run} question={row.id}>
        <ScoreValue score={row[side]} />
      </RunLink>
    ),
  });
  const columns: FigureColumn<Row>[] = [
    { header: t('questions:id'), cell: ({ id }) => id },
    {
      header: t('questions:question'),
      cell: ({ id, text }) => (
        <>
          {text}
          <QuestionImage small task={task.id} question={id} />
        </>
      ),
    },
    scoreColumn('a', a),
    scoreColumn('b', b),
    {
      header: t('pairs.difference'),
      numeric: true,
      cell: (row) => (isRange(row.a) || isRange(row.b) ? null : row.gap),
    },
  ];

  function gapTable(rows: Row[]): ReactElement {
    if (a === b || rows.length === 0) return <Hint maw="100ch">{t('compare.none')}</Hint>;
    const tally = { win: 0, loss: 0, tie: 0, open: 0 };
    for (const row of rows)
      tally[column.measure.lowerIsBetter ? outcomeOf(row.b, row.a) : outcomeOf(row.a, row.b)] += 1;
    return (
      <>
        <Text>{t('compare.tally', { a: runName(task, a), b: runName(task, b), ...tally })}</Text>
        {tally.open > 0 && <Text>{t('compare.open', { number: tally.open })}</Text>}
        <FigureTable label={t('parts.compare')} columns={columns} rows={rows} />
      </>
    );
  }

  return (
    <>
      <Group>
        {(['a', 'b'] as const).map((side) => (
          <NativeSelect
            key={side}
            label={t(`pairs.${side}`)}
            data={choices}
            value={{ a, b }[side]}
            onChange={(event) => filters.set({ a, b, [side]: event.currentTarget.value })}
          />
        ))}
      </Group>
      {test && pairs.length > 0 && <PairTable task={task} pairs={pairs} sampling={test} />}
      <QueryBoundary query={matrix}>
        {(scores) => (matrix.isPlaceholderData ? <Loading /> : gapTable(rowsOf(scores, column, [a, b])))}
      </QueryBoundary>
    </>
  );
}
