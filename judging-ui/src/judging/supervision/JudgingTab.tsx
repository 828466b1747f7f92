import { Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { QueryBoundary, Updating, UPDATING_REFETCH_MS, useGet } from '../../base/ui';
import { Cards, useRegistry } from '../../campaigns/Cards';
import { useTask } from '../../campaigns/scope';
import { AuditCard } from '../second/AuditCard';
import { PrecisionCard } from '../sampling/PrecisionCard';
import { AgreementCard } from './AgreementCard';
import { ConfusionCard } from './ConfusionCard';
import { DepthCard } from './DepthCard';
import { FlagsCard } from './FlagsCard';
import { JudgesCard } from './JudgesCard';
import { ProgressCard } from './ProgressCard';
import { JUDGING } from './queries';

export function JudgingTab(): ReactElement {
  const { task, path } = useTask();
  const query = useGet(
    `${JUDGING}/progress`,
    { path, query: { wait: 'false' } },
    { refetchInterval: ({ state }) => (state.data?.updating ? UPDATING_REFETCH_MS : 15_000) },
  );
  return (
    <Stack gap="lg">
      <QueryBoundary query={query}>
        {(progress) => (
          <>
            {progress.updating && <Updating />}
            <ProgressCard progress={progress} />
            {progress.second && <AuditCard second={progress.second} isFinished={progress.awaiting === 0} />}
            {task.rules.sample && <PrecisionCard />}
            <FlagsCard />
            {progress.judges.length > 0 && <JudgesCard judges={progress.judges} />}
            {progress.judges.length > 0 && <AgreementCard progress={progress} />}
            {progress.groups.length > 0 && <ConfusionCard progress={progress} />}
            {progress.depths.length > 1 && !task.rules.sample && <DepthCard depths={progress.depths} />}
          </>
        )}
      </QueryBoundary>
      <Cards cards={useRegistry().judgingCards} about={task} />
    </Stack>
  );
}
