import { textKey } from './keys.js';
import type { Item } from './model.js';

/** The class of an item that was given none. */
export function defaultClass(item: Item): string {
  return textKey(item[item.unit] ?? '');
}

/** How the judges of one item of a list question classed it. */
export interface Classing {
  item: Item;
  /** Each judge's name for its class, as a key. A judge whose label takes no class is absent. */
  names: ReadonlyMap<string, string>;
  /** Whether none of its judges is absent from `names`. */
  unanimous: boolean;
}

export interface Classes {
  /** Null when the judges' groupings conflict on the item. */
  of(classing: Classing): string | null;
  /** The class that an adjudicator means by a name: a class stays reachable by a name that it had before it grew. */
  named(name: string): string;
}

/** Items that are tied together by judges who gave them one name. */
interface Group {
  members: Classing[];
  name: string | null;
}

function distinctNames({ names }: Classing): string[] {
  return [...new Set([...names.keys()].sort().map((judge) => names.get(judge) ?? ''))];
}

/** The one name that all who classed the item gave it, if there is one. */
function soleName(classing: Classing): string | null {
  const [name, other] = new Set(classing.names.values());
  return other === undefined ? (name ?? null) : null;
}

function agreedName(classing: Classing): string | null {
  return classing.unanimous ? soleName(classing) : null;
}

/** Among the items that all its judges classed, each is put with this one by all of them or by none. */
function isGroupedAlike({ names }: Classing, all: readonly Classing[]): boolean {
  return all.every((other) => {
    let together = 0;
    for (const [judge, name] of names) {
      const otherName = other.names.get(judge);
      if (otherName === undefined) return true;
      if (otherName === name) together += 1;
    }
    return together === 0 || together === names.size;
  });
}

/** A name only ties together the items of the judge who used it: two judges' "1" need not be the same thing. */
function linkGroups(classings: readonly Classing[]): Map<Classing, Group> {
  const groupOf = new Map<Classing, Group>();
  const firstUse = new Map<string, Classing>();
  for (const classing of classings) {
    let group: Group = { members: [classing], name: null };
    groupOf.set(classing, group);
    for (const judgeAndName of classing.names) {
      const use = JSON.stringify(judgeAndName);
      const earlier = groupOf.get(firstUse.get(use) ?? classing) ?? group;
      if (!firstUse.has(use)) firstUse.set(use, classing);
      if (earlier === group) continue;
      for (const member of group.members) {
        earlier.members.push(member);
        groupOf.set(member, earlier);
      }
      group = earlier;
    }
  }
  return groupOf;
}

/** With three judges or more, a chain of links can join what one judge, or two agreed names, keep apart. */
function isContradictory({ members }: Group): boolean {
  const nameByJudge = new Map<string, string>();
  for (const [judge, name] of members.flatMap((member) => [...member.names])) {
    if ((nameByJudge.get(judge) ?? name) !== name) return true;
    nameByJudge.set(judge, name);
  }
  return new Set(members.flatMap((member) => agreedName(member) ?? [])).size > 1;
}

/**
 * Merges the classes that the judges of one question made independently. A class whose judges named it differently is
 * called by their names together ("usa / états-unis"), which does not change as items join it.
 */
export function reconcileClasses(classings: readonly Classing[]): Classes {
  const sound = classings.filter((classing) => soleName(classing) !== null || isGroupedAlike(classing, classings));
  const groupOf = linkGroups(sound);
  for (const group of new Set(groupOf.values())) {
    if (isContradictory(group)) group.members.forEach((member) => groupOf.delete(member));
    else group.name = group.members.map(agreedName).find((name) => name !== null) ?? null;
  }

  const reserved = new Set(classings.flatMap(({ item, names }) => [defaultClass(item), ...names.values()]));
  const owners = new Map<string, Group>();
  for (const [classing, group] of groupOf) {
    if (soleName(classing) !== null) continue;
    const joined = distinctNames(classing).join(' / ');
    let name = joined;
    for (let n = 2; reserved.has(name) || (owners.get(name) ?? group) !== group; n += 1) name = `${joined} (${n})`;
    owners.set(name, group);
    group.name ??= name;
  }

  return {
    of(classing) {
      const group = groupOf.get(classing);
      return group ? (group.name ?? soleName(classing)) : agreedName(classing);
    },
    // Judges who were renamed since may come in the other order.
    named: (name) => (owners.get(name) ?? owners.get(name.split(' / ').reverse().join(' / ')))?.name ?? name,
  };
}
