import { type BoxProps, Group, Table, type TableProps, Text, VisuallyHidden } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ScrollingTable } from './ScrollingTable';
import { usePages } from './usePages';

/** The other properties go to each cell. The width and the alignment go to the header too. */
export interface TableColumn<Row> extends BoxProps {
  lang?: string;
  header: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Its cells name their rows. */
  isRowHeader?: boolean;
}

interface Props<Row> extends TableProps {
  label: string;
  rows: readonly Row[];
  columns: (TableColumn<Row> | false)[];
  /** Each row's buttons, in a last column. */
  actions?: (row: Row) => ReactNode;
  /** Needed where a row holds state, such as an open dialog. */
  keyOf?: (row: Row) => string;
  /** The row that is open elsewhere on the page. */
  current?: Row;
  /** Shown in place of a table that has no row. */
  empty?: string;
  paged?: boolean;
}

export function DataTable<Row>(props: Props<Row>): ReactElement | null {
  const { rows, columns: offered, actions, keyOf, current, empty, paged, ...table } = props;
  const { t } = useTranslation();
  const { shown, pager } = usePages(rows);
  if (rows.length === 0) return empty ? <Text c="dimmed">{empty}</Text> : null;

  const columns = offered.filter((column) => column !== false);
  if (actions) {
    const cell = (row: Row): ReactElement => (
      <Group gap={4} justify="flex-end">
        {actions(row)}
      </Group>
    );
    columns.push({ header: <VisuallyHidden>{t('actions')}</VisuallyHidden>, cell });
  }
  const cellsOf = (row: Row): ReactElement[] =>
    columns.map(({ header, cell, isRowHeader, ...style }, place) =>
      isRowHeader ? (
        <Table.Th key={place} scope="row" {...style}>
          {cell(row)}
        </Table.Th>
      ) : (
        <Table.Td key={place} {...style}>
          {cell(row)}
        </Table.Td>
      ),
    );

  return (
    <>
      <ScrollingTable {...table}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ header, w, ta }, place) => (
              <Table.Th key={place} w={w} ta={ta}>
                {header}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {(paged ? shown : rows).map((row, place) => (
            <Table.Tr
              key={keyOf?.(row) ?? place}
              bg={row === current ? 'var(--mantine-color-default-hover)' : undefined}
            >
              {cellsOf(row)}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {paged && pager}
    </>
  );
}
