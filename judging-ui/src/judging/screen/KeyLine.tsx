import { Kbd, Table } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

/** A row of the help on keys. */
export function KeyLine({ keys, children }: { keys: string[]; children: ReactNode }): ReactElement {
  return (
    <Table.Tr>
      <Table.Th scope="row" style={{ whiteSpace: 'nowrap' }}>
        {keys.map((key) => (
          <Kbd key={key} mr={4}>
            {key}
          </Kbd>
        ))}
      </Table.Th>
      <Table.Td>{children}</Table.Td>
    </Table.Tr>
  );
}
