import { createContext, type ReactElement, use } from 'react';
import type { Role } from './scope';
import { type Card as Contributed, type Contributions, isOffered } from './slots';

/** The registry imports the contributed components, so they get it from a context, and not by importing it. */
export const RegistryContext = createContext<Contributions>({});

export const useRegistry = (): Contributions => use(RegistryContext);

interface Props<Subject> {
  cards: Contributed<Subject>[] | undefined;
  /** The campaign or the task that the page is about. */
  about: Subject;
}

/** The cards of a slot that the viewer is offered. */
export function Cards<Subject extends { roles: Role[] }>({ cards = [], about }: Props<Subject>): ReactElement[] {
  return cards.flatMap((card, place) => (isOffered(card, about) ? <card.Component key={place} /> : []));
}
