import { Group, Table, VisuallyHidden } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ScrollingTable } from '../ScrollingTable';

/** A table whose last column holds each row's buttons. */
export function RowTable({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ReactNode;
}): ReactElement {
  const { t } = useTranslation('people');
  return (
    <ScrollingTable label={label}>
      <Table.Thead>
        <Table.Tr>
          {columns.map((column) => (
            <Table.Th key={column}>{column}</Table.Th>
          ))}
          <Table.Th>
            <VisuallyHidden>{t('actions')}</VisuallyHidden>
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>{children}</Table.Tbody>
    </ScrollingTable>
  );
}

export function ActionsCell({ children }: { children: ReactNode }): ReactElement {
  return (
    <Table.Td>
      <Group gap={4} justify="flex-end">
        {children}
      </Group>
    </Table.Td>
  );
}
