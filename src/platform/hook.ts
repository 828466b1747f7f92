import type { EntityManager } from 'typeorm';

type Listener<Event> = (manager: EntityManager, event: Event) => Promise<unknown>;

/** Lets a later module act inside an earlier module's transaction. A listener that throws undoes it all. */
export class Hook<Event> {
  private readonly listeners: Listener<Event>[] = [];
  private readonly lastListeners: Listener<Event>[] = [];

  listen(listener: Listener<Event>): void {
    this.listeners.push(listener);
  }

  /** For one that fires the hook again: the others must hear the two events in the order in which they happened. */
  listenLast(listener: Listener<Event>): void {
    this.lastListeners.push(listener);
  }

  async fire(manager: EntityManager, event: Event): Promise<void> {
    for (const listener of [...this.listeners, ...this.lastListeners]) await listener(manager, event);
  }
}
