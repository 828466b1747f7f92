import { Button, NativeSelect, Text } from '@mantine/core';
import { type ReactElement, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, Hint, Section, type TableColumn } from '../../base/ui';
import { useTask } from '../../campaigns/scope';
import { scalesIn, useTitles } from '../../kinds/scales';
import { type Cell, CellDialog } from './CellDialog';
import type { AgreementGroup, Progress } from './queries';
import { useFigures, useJudgeName } from './wording';

const keyOf = ({ unit, pair }: AgreementGroup): string => [unit, ...(pair ?? [])].join(' ');

export function ConfusionCard({ progress: { groups, judges } }: { progress: Progress }): ReactElement | null {
  const { t } = useTranslation('supervision');
  const { task } = useTask();
  const { ofScale, ofLabel } = useTitles();
  const { count } = useFigures();
  const nameOf = useJudgeName(judges);
  const [chosen, setChosen] = useState('');
  const [opened, setOpened] = useState<{ cell: Cell; title: string } | null>(null);
  // With a single pair, the overall matrix is that pair's, which has names for its sides.
  const choices = groups.filter(
    ({ unit, type, pair }) => !type && (pair || groups.filter((one) => one.unit === unit && one.pair).length > 1),
  );
  const group = choices.find((one) => keyOf(one) === chosen) ?? choices[0];
  if (!group) return null;

  const { unit, pair, cells } = group;
  const [first, second] = pair ?? [];
  const sides = pair
    ? { first: nameOf(first), second: nameOf(second) }
    : { first: t('matrix.first'), second: t('matrix.second') };
  const categories = scalesIn(task).find(({ id }) => id === unit)?.categories ?? [];
  // Labels that were imported, or given before a change of settings, may be outside the scale.
  const labels = [
    ...new Set([...categories.map(({ value }) => value), ...cells.flatMap(({ row, column }) => [row, column])]),
  ];
  const choiceName = (one: AgreementGroup): string =>
    `${ofScale(one.unit)} · ${one.pair ? t('pair', { first: nameOf(one.pair[0]), second: nameOf(one.pair[1]) }) : t('matrix.all')}`;
  const cellOf = (row: string, column: string): ReactElement => {
    const items = cells.find((cell) => cell.row === row && cell.column === column)?.items ?? 0;
    if (items === 0) return <Text c="dimmed">0</Text>;
    const title = t('matrix.cell', { ...sides, row: ofLabel(row, unit), column: ofLabel(column, unit) });
    return (
      <Button
        variant="light"
        color={row === column ? 'teal' : 'orange'}
        fullWidth
        aria-label={`${count(items)} · ${title}`}
        onClick={() => setOpened({ cell: { unit, row, column, first, second }, title })}
      >
        {count(items)}
      </Button>
    );
  };
  const columns = labels.map((column): TableColumn<string> => ({
    header: ofLabel(column, unit),
    ta: 'center',
    w: 110,
    cell: (row) => cellOf(row, column),
  }));
  const corner = <Hint>{`${sides.first} ↓ ${sides.second} →`}</Hint>;
  const picker = (
    <NativeSelect
      aria-label={t('matrix.choose')}
      data={choices.map((one) => ({ value: keyOf(one), label: choiceName(one) }))}
      value={keyOf(group)}
      onChange={(event) => setChosen(event.currentTarget.value)}
    />
  );

  return (
    <Section title={t('matrix.title')} aside={choices.length > 1 && picker}>
      <Hint maw="95ch">
        {t('matrix.help')} {!pair && t('matrix.allHelp')}
      </Hint>
      <DataTable
        label={t('matrix.title')}
        maw={200 + 120 * labels.length}
        withRowBorders={false}
        verticalSpacing={4}
        horizontalSpacing={4}
        rows={labels}
        columns={[{ header: corner, isRowHeader: true, h: 44, cell: (row) => ofLabel(row, unit) }, ...columns]}
      />
      {opened && <CellDialog {...opened} nameOf={nameOf} onClose={() => setOpened(null)} />}
    </Section>
  );
}
