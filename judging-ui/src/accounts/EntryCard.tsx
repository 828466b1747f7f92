import { Card, Stack } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { PageHeader } from '../base/ui';

interface Props {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}

/** The button of a form in an `EntryCard`. */
export const WIDE = { fullWidth: true };

/** The frame of the pages by which people come in. */
export function EntryCard({ title, description, children }: Props): ReactElement {
  return (
    <Card maw={460} mx="auto" mt={{ sm: 48 }} padding="xl">
      <PageHeader title={title} description={description} />
      <Stack>{children}</Stack>
    </Card>
  );
}
