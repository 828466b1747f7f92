import type { CurrentJudgments } from '../../../evaluation/judging.js';
import { textKey } from '../../../evaluation/keys.js';
import type { Item, Judgment } from '../item.js';

/** What is known of one item of a list question, for finding its class. */
export interface ListItem {
  item: Item;
  /** The key of an answer's text. Null for a passage: one passage can name several things. */
  text: string | null;
  /** Its verdict is a label that takes a class. */
  credited: boolean;
  /** Its judges have finished, and no verdict has refused it: their groupings of it can be compared. */
  comparable: boolean;
  /** Each judge's name for its class, as a key. A judge whose label takes no class is absent. */
  names: ReadonlyMap<string, string>;
  /** A judgment on it names a class. */
  isNamed: boolean;
  /** An adjudicator credited it, with no class, after all its judges refused it. */
  isOverruled: boolean;
  /** None of its judges is absent from `names`. */
  unanimous: boolean;
  /** The adjudication or the imported verdict that stands above the judges' labels. */
  decision: Judgment | null;
  /** The class that the decision names, as a key. */
  decidedName: string | null;
  /** The class in which an adjudicator put it or left it, seeing the other classes. */
  placedIn: string | null;
  /** Its last judge's place in the order of the judgments, or else its decision's. */
  judgedAt: number;
  /** Its decision's place in that order. */
  decidedAt: number;
}

/** The class of an item that was given none. */
export function defaultClass(item: Item): string {
  return textKey(item[item.unit] ?? '');
}

export function givenName(judgment: Judgment): string | null {
  return textKey(judgment.class ?? '') || null;
}

export function isAdjudicated({ decision, decidedName }: ListItem): boolean {
  return decision?.role === 'adjudicator' && decidedName !== null;
}

export function judgmentsOf({ byJudge, adjudicated, given }: CurrentJudgments<Judgment>): Judgment[] {
  return [...byJudge.values(), adjudicated, given].filter((judgment) => judgment !== null);
}

/** `name`, or `name (2)` and so on: the first that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number += 1) free = `${name} (${number})`;
  return free;
}
