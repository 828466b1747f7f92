import { Card, Group, Stack, Title } from '@mantine/core';
import { type ReactElement, type ReactNode, useId } from 'react';

interface Props {
  title: string;
  /** Shown across from the title. */
  aside?: ReactNode;
  children: ReactNode;
}

/** The usual frame of a contributed card. */
export function Section({ title, aside, children }: Props): ReactElement {
  const id = useId();
  return (
    <Card component="section" aria-labelledby={id}>
      <Stack>
        <Group justify="space-between" gap="xs">
          <Title order={2} id={id} miw={0}>
            {title}
          </Title>
          {aside}
        </Group>
        {children}
      </Stack>
    </Card>
  );
}
