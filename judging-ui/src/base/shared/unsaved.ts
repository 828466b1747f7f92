import { createContext, useContext, useEffect } from 'react';

/** What would be lost: something typed and not saved, or a secret that the server will not show again. */
export type Loss = 'typed' | 'shownOnce';

/** The work that a dialog, or the whole page, holds at the moment. */
export class UnsavedWork {
  private readonly held = new Set<{ loss: Loss }>();
  private readonly listeners = new Set<() => void>();

  /** Returns the function that lets go of it. */
  hold(loss: Loss): () => void {
    const entry = { loss };
    this.held.add(entry);
    this.notify();
    return () => {
      this.held.delete(entry);
      this.notify();
    };
  }

  /** The user has agreed to lose it all. */
  abandon(): void {
    this.held.clear();
    this.notify();
  }

  /** A secret comes first, since it cannot be typed again. */
  readonly worstLoss = (): Loss | null => {
    const losses = [...this.held].map(({ loss }) => loss);
    return losses.includes('shownOnce') ? 'shownOnce' : (losses[0] ?? null);
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}

export const pageWork = new UnsavedWork();
export const DialogWork = createContext<UnsavedWork | null>(null);

/** While `unsaved` is true, the user is asked before leaving the page, closing the tab, or closing the dialog around. */
export function useUnsaved(unsaved: boolean, loss: Loss = 'typed'): void {
  const dialogWork = useContext(DialogWork);
  useEffect(() => (unsaved ? pageWork.hold(loss) : undefined), [unsaved, loss]);
  useEffect(() => (unsaved ? dialogWork?.hold(loss) : undefined), [unsaved, loss, dialogWork]);
}
