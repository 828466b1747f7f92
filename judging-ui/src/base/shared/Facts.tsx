import { Box, Stack, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

export function Facts({ children }: { children: ReactNode }): ReactElement {
  return (
    <Stack component="dl" gap="xs" m={0}>
      {children}
    </Stack>
  );
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <Text component="dt" size="xs" fw={600} c="dimmed">
        {name}
      </Text>
      <Box component="dd" m={0} fz="sm">
        {children}
      </Box>
    </div>
  );
}
