import { Paper, Stack, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Hint } from '../../base/ui';

interface Props {
  title: string;
  help: string;
  question: string;
  children: ReactNode;
}

/** On a rules form: the box in which the organizer tries the judge's sheet on a sample question. */
export function PreviewFrame({ title, help, question, children }: Props): ReactElement {
  return (
    <Paper withBorder p="sm" role="group" aria-label={title} bg="var(--mantine-color-default-hover)">
      <Stack gap="xs">
        <div>
          <Text fw={700}>{title}</Text>
          <Hint>{help}</Hint>
        </div>
        <Text fw={600}>{question}</Text>
        {children}
      </Stack>
    </Paper>
  );
}
