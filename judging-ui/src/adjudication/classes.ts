import { groupBy } from '../../../src/evaluation/collections';
import { textKey } from '../../../src/evaluation/keys';
import type { Label, Unit } from '../../../src/evaluation/model';
import { resolveLabels } from '../../../src/evaluation/resolve';
import type { ResolveRule } from '../../../src/evaluation/rules';
import type { Decision, Item } from './queries';

/** The items of one class, or, without a name, those on which the judges' groupings conflict. */
export interface ClassGroup {
  name: string | null;
  items: Item[];
}

const keyOf = (item: Item): string => textKey(item[item.unit] ?? '');
export const classOf = ({ verdict }: Item): string | null => verdict?.class ?? null;
const isClassed = (item: Item): boolean => classOf(item) !== null || item.dispute === 'class';

/** Conflicts first. */
export function classGroups(items: readonly Item[]): ClassGroup[] {
  const classed = items.filter(isClassed).sort((a, b) => a.unit.localeCompare(b.unit));
  return [...groupBy(classed, classOf)]
    .map(([name, members]) => ({ name, items: members }))
    .sort((a, b) => (a.name ?? '').localeCompare(b.name ?? ''));
}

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

/** A new label must not make a new class of a thing that has one: it would count twice. */
export function classToKeep(item: Item, items: readonly Item[]): string | null {
  const related = items.filter(
    (other) => (other.unit === item.unit && keyOf(other) === keyOf(item)) || other.passageItems.includes(item.id),
  );
  const nameBy = (seat: number, one: Item): string =>
    textKey(one.labels.find((given) => given.seat === seat)?.class ?? '');
  const grouped = item.labels.flatMap(({ seat }) =>
    items.filter((other) => nameBy(seat, item) !== '' && nameBy(seat, other) === nameBy(seat, item)),
  );
  return [item, ...related, ...grouped].map(classOf).find((name) => name !== null) ?? null;
}

/** An answer moves with its copies in other documents, and with their passages, if they are classed like it. */
export function withFollowers(item: Item, items: readonly Item[]): Item[] {
  const alike = items.filter((other) => isClassed(other) && classOf(other) === classOf(item));
  const copies = alike.filter((other) => other.unit === item.unit && keyOf(other) === keyOf(item));
  return [...copies, ...alike.filter(({ id }) => copies.some(({ passageItems }) => passageItems.includes(id)))];
}

export function freshName(item: Item, items: readonly Item[]): string {
  const taken = new Set(items.map(classOf));
  const base = [...keyOf(item)].slice(0, 200).join('');
  let name = base;
  for (let n = 2; taken.has(name); n += 1) name = `${base} (${n})`;
  return name;
}

/** Decisions that change nothing but the class. */
export function moveTo(name: string, items: readonly Item[], rule: ResolveRule): Decision[] {
  return items.flatMap(({ id, verdict, labels }) => {
    const given: Label[] = labels.map(({ label }) => label);
    const label = verdict?.label ?? resolveLabels(given, rule) ?? given[0];
    return label ? { item: id, label, class: name } : [];
  });
}

/** What puts the items back as they are now. */
export function restoring(items: readonly Item[]): Decision[] {
  return items.map(({ id, verdict, decidedByMe }) =>
    decidedByMe && verdict ? { item: id, label: verdict.label, class: verdict.class } : { item: id, label: null },
  );
}
