import { useLayoutEffect, useSyncExternalStore } from 'react';
import type { LabelQueue } from './label-queue';

// The queues whose troubles a screen already shows, so that the banner of every page does not repeat them.
let watched: readonly LabelQueue[] = [];
const listeners = new Set<() => void>();

function set(queues: readonly LabelQueue[]): void {
  watched = queues;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useWatching(queue: LabelQueue | null): void {
  useLayoutEffect(() => {
    if (!queue) return;
    set([...watched, queue]);
    return () => set(watched.filter((other) => other !== queue));
  }, [queue]);
}

export function useWatchedQueues(): readonly LabelQueue[] {
  return useSyncExternalStore(subscribe, () => watched);
}
