import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable, type TableColumn } from '../../base/ui';
import { useScoreFormat } from '../ScoreValue';

export interface FigureColumn<Row> {
  header: string;
  /** A number is shown as a score, and null as "n/a". */
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

interface Props<Row> {
  label: string;
  /** The first one names the rows. */
  columns: FigureColumn<Row>[];
  rows: readonly Row[];
  paged?: boolean;
}

export function FigureTable<Row>({ columns, paged = true, ...table }: Props<Row>): ReactElement {
  const { t } = useTranslation('results');
  const format = useScoreFormat();
  const show = (value: ReactNode): ReactNode =>
    typeof value === 'number' ? format(value) : (value ?? t('notAvailable'));
  const shown = columns.map(({ header, cell, numeric }, place): TableColumn<Row> => ({
    header,
    cell: (row) => show(cell(row)),
    isRowHeader: place === 0,
    ...(numeric && { ta: 'right', style: { whiteSpace: 'nowrap' } }),
  }));
  return <DataTable {...table} columns={shown} paged={paged} highlightOnHover fz="sm" verticalSpacing={6} />;
}
