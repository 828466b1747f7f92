import { type ComponentProps, useEffect, useRef } from 'react';

/** The props of a card that opens away from the button that asked for it, and so takes the focus. */
export function useReveal(): Pick<ComponentProps<'div'>, 'ref' | 'tabIndex' | 'style'> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.scrollIntoView();
  }, []);
  return { ref, tabIndex: -1, style: { outline: 'none', scrollMarginTop: 16 } };
}
