import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { registry } from '../campaigns/registry';
import { useTask } from '../campaigns/scope';
import { isOffered } from '../campaigns/slots';
import { JudgingProgressCard } from './JudgingProgressCard';

export function JudgingTab(): ReactElement {
  const { task, path } = useTask();
  return (
    <Stack>
      <JudgingProgressCard {...path} />
      {registry.judgingCards
        .filter((card) => isOffered(card, task))
        .map(({ Component }, index) => (
          <Component key={index} />
        ))}
    </Stack>
  );
}
