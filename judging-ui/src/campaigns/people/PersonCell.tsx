import { Table, Text } from '@mantine/core';
import type { ReactElement } from 'react';

export function PersonCell({ name, address }: { name: string; address: string | null }): ReactElement {
  return (
    <Table.Td>
      <Text inherit fw={600}>
        {name}
      </Text>
      {address !== name && (
        <Text inherit c="dimmed">
          {address}
        </Text>
      )}
    </Table.Td>
  );
}
