import { Paper, Stack, Text } from '@mantine/core';
import { InboxIcon, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  title: string;
  description?: ReactNode;
  icon?: LucideIcon;
  /** What to do about it: usually a button. */
  action?: ReactNode;
}

export function EmptyState({ title, description, icon: Picture = InboxIcon, action }: Props): ReactElement {
  return (
    <Paper withBorder p="xl" style={{ borderStyle: 'dashed' }}>
      <Stack align="center" gap="xs" ta="center">
        <Picture size={32} strokeWidth={1.5} color="var(--mantine-color-dimmed)" aria-hidden />
        <Text fw={600}>{title}</Text>
        {description && (
          <Text component="div" c="dimmed" size="sm" maw="60ch">
            {description}
          </Text>
        )}
        {action}
      </Stack>
    </Paper>
  );
}
