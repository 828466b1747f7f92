import { Table } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ScrollingTable } from '../../campaigns/ScrollingTable';
import { usePages } from '../../campaigns/usePages';
import { useScoreFormat } from '../ScoreValue';

export interface FigureColumn<Row> {
  header: string;
  /** A number is shown as a score, and null as "n/a". */
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

/** Its first column names the rows. */
export function FigureTable<Row>({
  label,
  columns,
  rows,
  paged = true,
}: {
  label: string;
  columns: FigureColumn<Row>[];
  rows: readonly Row[];
  paged?: boolean;
}): ReactElement {
  const { t } = useTranslation('results');
  const format = useScoreFormat();
  const { shown, pager } = usePages(rows);
  const show = (value: ReactNode): ReactNode =>
    typeof value === 'number' ? format(value) : (value ?? t('notAvailable'));
  return (
    <>
      <ScrollingTable label={label} highlightOnHover fz="sm" verticalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ header, numeric }, place) => (
              <Table.Th key={place} ta={numeric ? 'right' : undefined}>
                {header}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {(paged ? shown : rows).map((row, index) => (
            <Table.Tr key={index}>
              {columns.map(({ cell, numeric }, place) =>
                place === 0 ? (
                  <Table.Th key={place} scope="row">
                    {show(cell(row))}
                  </Table.Th>
                ) : (
                  <Table.Td key={place} {...(numeric && { ta: 'right', style: { whiteSpace: 'nowrap' } })}>
                    {show(cell(row))}
                  </Table.Td>
                ),
              )}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </ScrollingTable>
      {paged && pager}
    </>
  );
}
