import { textKey } from '../../evaluation/keys.js';
import type { Nugget } from '../../evaluation/model.js';

/** It has no id until it is saved. */
export type DraftNugget = Omit<Nugget, 'id'> & { id?: string };

export interface Versions {
  /** What the writer started from. */
  base: readonly Nugget[];
  theirs: readonly Nugget[];
  mine: readonly DraftNugget[];
}

export interface Merged {
  nuggets: DraftNugget[];
  /** The ids of those that both sides changed, each in its own way. */
  conflicts: string[];
  /** Both sides moved nuggets, each in its own way. */
  ordersConflict: boolean;
}

export function isSameNugget(a: DraftNugget | undefined, b: DraftNugget | undefined): boolean {
  return a?.id === b?.id && a?.text === b?.text && a?.importance === b?.importance && a?.weight === b?.weight;
}

/** A new nugget stands for itself. */
type Handle = string | DraftNugget;
const handlesOf = (nuggets: readonly DraftNugget[]): Handle[] => nuggets.map((nugget) => nugget.id ?? nugget);

function agreeOnOrder(a: readonly Handle[], b: readonly Handle[]): boolean {
  const shared = a.filter((handle) => b.includes(handle));
  return b.filter((handle) => a.includes(handle)).every((handle, at) => handle === shared[at]);
}

/** In the leader's order. What only the follower has comes after the same nugget as it did there. */
function interleaved(leader: readonly Handle[], follower: readonly Handle[]): Handle[] {
  const order = [...leader];
  let next = 0;
  for (const handle of follower) {
    if (!order.includes(handle)) {
      while (next < order.length && !follower.includes(order[next] as Handle)) next += 1;
      order.splice(next, 0, handle);
    }
    next = order.indexOf(handle) + 1;
  }
  return order;
}

/** Keeps what each side changed. `winner` decides where both changed the same thing. */
export function mergeNuggets({ base, theirs, mine }: Versions, winner: 'mine' | 'theirs'): Merged {
  const find = (nuggets: readonly DraftNugget[], id: string): DraftNugget | undefined =>
    nuggets.find((nugget) => nugget.id === id);
  // The same request sent twice, or two people who noted the same fact.
  const addedMeanwhile = new Set(theirs.filter(({ id }) => !find(base, id)).map(({ text }) => textKey(text)));
  const own = mine.filter(({ id, text }) => id !== undefined || !addedMeanwhile.has(textKey(text)));

  const conflicts: string[] = [];
  function choose(id: string): DraftNugget | undefined {
    const before = find(base, id);
    const their = find(theirs, id);
    const my = find(own, id);
    if (isSameNugget(my, before) || isSameNugget(my, their)) return their;
    if (isSameNugget(their, before)) return my;
    conflicts.push(id);
    if (winner === 'theirs') return their;
    // The id of a deleted nugget is never used again.
    return my && { ...my, id: their?.id };
  }

  const started = handlesOf(base);
  const theirOrder = handlesOf(theirs);
  const myOrder = handlesOf(own);
  const iMoved = !agreeOnOrder(started, myOrder);
  const ordersConflict = iMoved && !agreeOnOrder(started, theirOrder) && !agreeOnOrder(theirOrder, myOrder);
  const iLead = ordersConflict ? winner === 'mine' : iMoved;
  const order = iLead ? interleaved(myOrder, theirOrder) : interleaved(theirOrder, myOrder);
  const nuggets = order.flatMap((handle) => (typeof handle === 'string' ? (choose(handle) ?? []) : handle));
  return { nuggets, conflicts, ordersConflict };
}
