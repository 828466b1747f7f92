import { groupBy } from '../../../../../src/evaluation/collections';
import { textKey } from '../../../../../src/evaluation/keys';
import { freeName } from '../../../../../src/kinds/qa/list-classes/list-item';
import type { Unit } from '../../../../../src/evaluation/model';
import type { Decision } from '../../../judging/adjudication/queries';
import type { Item } from './question-view';

/** The items of one class, or, without a name, those that wait to be placed. */
export interface ClassGroup {
  name: string | null;
  items: Item[];
}

const keyOf = (item: Item): string => textKey(item[item.unit] ?? '');
export const classOf = ({ verdict }: Item): string | null => verdict?.class ?? null;
const isClassed = (item: Item): boolean => classOf(item) !== null || item.dispute === 'class';

/** Those that wait to be placed come first. */
export function classGroups(items: readonly Item[]): ClassGroup[] {
  const classed = items.filter(isClassed).sort((a, b) => a.unit.localeCompare(b.unit));
  return [...groupBy(classed, classOf)]
    .map(([name, members]) => ({ name, items: members }))
    .sort((a, b) => (a.name ?? '').localeCompare(b.name ?? ''));
}

/** Sent with a decision, which the server refuses if it makes a class without knowing of the others. */
export const classesSeen = (items: readonly Item[]): string[] => [
  ...new Set(items.flatMap((item) => classOf(item) ?? [])),
];

/** How many classes hold a correct item of the unit: this is what the expected count is compared with. */
export function countClasses(items: readonly Item[], unit: Unit): number {
  return new Set(items.filter((item) => item.unit === unit && item.verdict?.label === 'correct').map(classOf)).size;
}

/** The other answers, or passages, that the judge in this seat put with the item. */
export function companions(item: Item, seat: number, items: readonly Item[]): Item[] {
  const nameBy = (one: Item): string | null => {
    const label = one.labels.find((given) => given.seat === seat);
    return label && isClassed(one) ? textKey(label.class ?? '') || keyOf(one) : null;
  };
  const name = nameBy(item);
  return items.filter((other) => other !== item && other.unit === item.unit && name !== null && nameBy(other) === name);
}

/** A passage takes the class of the answers that it came with, if they have one and the same. */
export function inheritedClass(item: Item, items: readonly Item[]): string | null {
  const givers = items.filter(({ passageItems }) => passageItems.includes(item.id));
  const [name, other] = new Set(givers.flatMap((giver) => classOf(giver) ?? []));
  return classOf(item) === null && other === undefined ? (name ?? null) : null;
}

/** The same answer in other documents, in the same class. */
export function copiesOf(item: Item, items: readonly Item[]): Item[] {
  const isCopy = (other: Item): boolean => other.unit === item.unit && keyOf(other) === keyOf(item);
  return items.filter(
    (other) => other !== item && isCopy(other) && isClassed(other) && classOf(other) === classOf(item),
  );
}

/** An answer moves with its copies in other documents, and with their passages, if they are classed like it. */
export function withFollowers(item: Item, items: readonly Item[], copies = copiesOf(item, items)): Item[] {
  const moved = [item, ...copies];
  const alike = items.filter((other) => isClassed(other) && classOf(other) === classOf(item));
  return [...moved, ...alike.filter(({ id }) => moved.some(({ passageItems }) => passageItems.includes(id)))];
}

/** A name for a new class. The server takes any name in use, or the text of another item, for an existing class. */
export function freshName(item: Item, items: readonly Item[], moving: readonly Item[] = [item]): string {
  const others = items.filter((other) => !moving.includes(other) && isClassed(other));
  const taken = new Set([
    ...items.map(classOf),
    ...others.map(keyOf),
    ...others.flatMap(({ labels }) => labels.map((label) => textKey(label.class ?? ''))),
  ]);
  return freeName([...keyOf(item)].slice(0, 200).join(''), (name) => taken.has(name));
}

/** Decisions that change nothing but the class. */
export function moveTo(name: string, items: readonly Item[]): Decision[] {
  return items.flatMap(({ id, verdict, unplaced }) => {
    const label = verdict?.label ?? unplaced;
    return label ? { item: id, label, class: name } : [];
  });
}

/** What puts the items back as they are now. */
export function restoring(items: readonly Item[]): Decision[] {
  return items.flatMap(({ id, verdict, unplaced, decidedByMe, reason }): Decision[] => {
    if (decidedByMe && verdict) return [{ item: id, label: verdict.label, class: verdict.class }];
    const takenBack = { item: id, label: null };
    return decidedByMe && unplaced ? [takenBack, { item: id, label: unplaced, comment: reason }] : [takenBack];
  });
}
