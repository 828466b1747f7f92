import { createContext, type ReactNode, use } from 'react';

/** True on the pages of an archived campaign, where the server refuses every change. */
export const ArchivedContext = createContext(false);

export const useArchived = (): boolean => use(ArchivedContext);

/** Around a control for one of the few changes that the server still takes. */
export function EvenIfArchived({ children }: { children: ReactNode }): ReactNode {
  return <ArchivedContext value={false}>{children}</ArchivedContext>;
}

/** Leaves out a control that changes something. `Form` and `ConfirmButton` do so by themselves. */
export function UnlessArchived({ children }: { children: ReactNode }): ReactNode {
  return useArchived() ? null : children;
}
