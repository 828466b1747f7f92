/** A value that React can follow with `useSyncExternalStore`. */
export class Observable<State> {
  private readonly listeners = new Set<() => void>();

  constructor(protected state: State) {}

  readonly snapshot = (): State => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  replace(state: State): void {
    this.state = state;
    this.listeners.forEach((listener) => listener());
  }
}
