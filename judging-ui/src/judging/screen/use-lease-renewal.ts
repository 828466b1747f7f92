import { useEffect, useEffectEvent } from 'react';
import type { WorkFlow } from '../use-work';

const RENEW_EVERY_MS = 60_000;

/** Keeps a question that takes longer to read than a lease lasts, while it has work and its tab is in view. */
export function useLeaseRenewal(work: WorkFlow, question: string, hasWork: boolean): void {
  const hold = useEffectEvent(() => {
    if (!hasWork || document.hidden) return;
    // A label takes its item back if it still can, so a renewal that fails does no harm.
    work.source.hold?.(question).catch(() => undefined);
    // This renews the questions that were taken in advance.
    work.resume();
  });
  useEffect(() => {
    const timer = setInterval(() => hold(), RENEW_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
}
