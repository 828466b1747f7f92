import { Box, Table, type TableProps } from '@mantine/core';
import type { ReactElement } from 'react';

/** A table that scrolls sideways on a narrow screen, from the keyboard too. */
export function ScrollingTable({ label, ...table }: TableProps & { label: string }): ReactElement {
  return (
    <Box role="group" aria-label={label} tabIndex={0} pos="relative" style={{ overflowX: 'auto' }}>
      <Table aria-label={label} verticalSpacing={8} {...table} />
    </Box>
  );
}
