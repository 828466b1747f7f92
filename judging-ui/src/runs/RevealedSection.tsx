import { type ComponentProps, type ReactElement, useEffect, useRef } from 'react';
import { Section } from '../base/ui';

/** A card that opens away from the button that asked for it, and so takes the focus. */
export function RevealedSection(props: ComponentProps<typeof Section>): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.scrollIntoView();
  }, []);
  return (
    <div ref={ref} tabIndex={-1} style={{ outline: 'none', scrollMarginTop: 16 }}>
      <Section {...props} />
    </div>
  );
}
