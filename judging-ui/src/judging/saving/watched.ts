import { useLayoutEffect, useSyncExternalStore } from 'react';
import type { LabelQueue } from './label-queue';
import { Observable } from './observable';

// The queues whose troubles a screen already shows, so that the banner of every page does not repeat them.
const watched = new Observable<readonly LabelQueue[]>([]);

export function useWatching(queue: LabelQueue | null): void {
  useLayoutEffect(() => {
    if (!queue) return;
    watched.replace([...watched.snapshot(), queue]);
    return () => watched.replace(watched.snapshot().filter((other) => other !== queue));
  }, [queue]);
}

export function useWatchedQueues(): readonly LabelQueue[] {
  return useSyncExternalStore(watched.subscribe, watched.snapshot);
}
