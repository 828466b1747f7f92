import { useWindowEvent } from '@mantine/hooks';
import { type ReactElement, useEffect, useState, useSyncExternalStore } from 'react';
import { type Location, useBlocker } from 'react-router';
import { DiscardQuestion } from './DiscardQuestion';
import { type Loss, pageWork } from './unsaved';

/** Asks before another page, a reload or the closing of the tab loses the work declared with `useUnsaved`. */
export function LeaveGuard(): ReactElement | null {
  const loss = useSyncExternalStore(pageWork.subscribe, pageWork.worstLoss);
  const [blocked, setBlocked] = useState(false);
  useWindowEvent('beforeunload', (event) => {
    if (pageWork.worstLoss()) event.preventDefault();
  });
  // The router takes one blocker at a time, and the judging screen has its own.
  return loss || blocked ? <Blocker loss={loss} onBlocked={setBlocked} /> : null;
}

/** Of an address's parameters, only `view` swaps the content of a page; the others filter it. */
function contentAt({ pathname, search }: Location): string {
  return `${pathname} ${new URLSearchParams(search).get('view')}`;
}

interface BlockerProps {
  loss: Loss | null;
  onBlocked: (blocked: boolean) => void;
}

function Blocker({ loss, onBlocked }: BlockerProps): ReactElement | null {
  const blocker = useBlocker(({ currentLocation, nextLocation }) => {
    const blocks = pageWork.worstLoss() !== null && contentAt(currentLocation) !== contentAt(nextLocation);
    if (blocks) onBlocked(true);
    return blocks;
  });

  function leave(): void {
    blocker.proceed?.();
    onBlocked(false);
  }

  function stay(): void {
    blocker.reset?.();
    onBlocked(false);
  }

  // A form that leads to another page once it is saved lets go of its work a moment later.
  useEffect(() => {
    if (!loss && blocker.state === 'blocked') leave();
  });

  if (!loss || blocker.state !== 'blocked') return null;
  return <DiscardQuestion loss={loss} onStay={stay} onDiscard={leave} />;
}
