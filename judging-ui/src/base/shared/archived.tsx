import { createContext, type ReactNode, use } from 'react';

/** True on the pages of an archived campaign, where the server refuses every change. */
export const ArchivedContext = createContext(false);

export const useArchived = (): boolean => use(ArchivedContext);

/** Leaves out a control that changes something. `Form` and `ConfirmButton` do so by themselves. */
export function UnlessArchived({ children }: { children: ReactNode }): ReactNode {
  return useArchived() ? null : children;
}
