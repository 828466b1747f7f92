import { groupBy } from '../../../evaluation/collections.js';
import { textKey } from '../../../evaluation/keys.js';
import type { Question } from '../../../evaluation/model.js';
import type { Item, Judgment } from '../item.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { deriveVerdicts } from '../scoring/verdicts.js';
import { defaultClass, givenName } from './list-item.js';

/** An item with the judgments that count on it. */
export interface JudgedItem extends Item {
  judgments: readonly Judgment[];
  placedIn: string | null;
  /** A live run gives it, so an adjudicator's screen shows it. */
  pooled: boolean;
}

/** Null takes an item's placement back. */
export type Placements = Map<Item, string | null>;

const isCopy = (a: Item, b: Item): boolean =>
  a.unit === 'answer' && b.unit === 'answer' && defaultClass(a) === defaultClass(b);

/**
 * What to record so that an adjudicator's decisions on one list question move the decided answers, with their copies
 * in other documents, and nothing else. The classes that they touch are recorded whole. These then keep their identity
 * when judges are replaced, and a late item can be told from one that the adjudicator left where it was. `seen` lists the
 * classes that were on the adjudicator's screen: 'stale' means that a decision rests on classes that have changed.
 */
export function placementsFor(
  setup: TaskSetup,
  question: Question,
  items: readonly JudgedItem[],
  decisions: ReadonlyMap<Item, Judgment & { seen?: readonly string[] }>,
): Placements | 'stale' {
  const classesWith = (placements: Placements, added: ReadonlyMap<Item, Judgment>): Map<Item, string> => {
    const judgments = items.flatMap((item) => {
      const placed = placements.has(item) ? placements.get(item) : item.placedIn;
      return [...item.judgments, added.get(item) ?? []].flat().map((one) => ({ ...one, placedIn: placed }));
    });
    const verdicts = deriveVerdicts(setup, [question], judgments);
    const classed = items.map((item) => [item, verdicts.of(item)] as const);
    return new Map(
      classed.flatMap(([item, { class: name, source }]) => (name && source !== 'loose' ? [[item, name]] : [])),
    );
  };
  const before = classesWith(new Map(), new Map());
  const existing = new Set(before.values());
  const asNamed = classesWith(new Map([...decisions.keys()].map((item) => [item, null])), decisions);

  const placements: Placements = new Map();
  for (const [item, decision] of decisions) {
    const name = givenName(decision);
    // A decision that names no class leaves the item in the one that it has.
    if (name === null && !before.has(item)) continue;
    const target = name === null ? before.get(item) : existing.has(name) ? name : (asNamed.get(item) ?? name);
    if (name !== null && decision.seen && !existing.has(target ?? '')) {
      // A new class is right only for someone who saw all the others, and did not mean one that has since gone.
      const seen = new Set(decision.seen.map(textKey));
      const shown = items.flatMap((one) => (one.pooled && before.get(one)) || []);
      const isMadeHere = [...placements.values()].includes(target ?? null);
      if (!isMadeHere && (seen.has(name) || shown.some((one) => !seen.has(one)))) return 'stale';
    }
    placements.set(item, target ?? null);
  }
  if (placements.size === 0) return placements;

  for (const [item, target] of [...placements]) {
    const isParting = !existing.has(target ?? '') && target !== defaultClass(item);
    if (isParting || !before.has(item)) continue;
    const copies = items.filter((other) => isCopy(other, item) && before.get(other) === before.get(item));
    for (const copy of copies.filter((other) => !decisions.has(other))) placements.set(copy, target);
  }
  // When all the answers of a class go to one other, that is a merge, and its passages go too.
  for (const [name, members] of groupBy(before.keys(), (item) => before.get(item))) {
    const answers = members.filter(({ unit }) => unit === 'answer');
    const [target = name, other] = new Set(answers.map((answer) => placements.get(answer) ?? name));
    if (other !== undefined || target === undefined || target === name) continue;
    for (const passage of members.filter((item) => !decisions.has(item))) placements.set(passage, target);
  }
  // The adjudicator could not see a class whose items are all back with the judges, so it is no longer vouched for.
  for (const item of items) {
    const name = item.placedIn;
    if (name !== null && !existing.has(name) && !placements.has(item)) placements.set(item, null);
  }

  const touched = new Set([...placements].flatMap(([item, target]) => [target, before.get(item)]));
  const keepTouchedClasses = (): boolean => {
    const left = [...before].filter(([item, name]) => touched.has(name) && !placements.has(item));
    for (const [item, name] of left) placements.set(item, name);
    return left.length > 0;
  };
  keepTouchedClasses();
  do {
    const after = classesWith(placements, decisions);
    for (const [item, name] of before) if (!placements.has(item) && after.get(item) !== name) touched.add(name);
  } while (keepTouchedClasses());
  return placements;
}
