import { lazy, type ReactElement, Suspense } from 'react';
import { Loading } from '../../base/ui';

// Loaded late: the tab reads the registry, which is built from the contributions that name this component.
const JudgingTab = lazy(async () => ({ default: (await import('./JudgingTab')).JudgingTab }));

export function LazyJudgingTab(): ReactElement {
  return (
    <Suspense fallback={<Loading />}>
      <JudgingTab />
    </Suspense>
  );
}
