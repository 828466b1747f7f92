import { Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';

export function Note({ children }: { children: ReactNode }): ReactElement {
  return (
    <Text size="sm" c="dimmed" maw="100ch">
      {children}
    </Text>
  );
}
