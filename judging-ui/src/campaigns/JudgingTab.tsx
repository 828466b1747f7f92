import type { ReactElement } from 'react';
import { JudgingProgressCard } from '../judging/JudgingProgressCard';
import { useTask } from './scope';

export function JudgingTab(): ReactElement {
  return <JudgingProgressCard {...useTask().path} />;
}
