import { defaultClass, freeName, type ListItem } from './list-item.js';

type Classing = Pick<ListItem, 'item' | 'names' | 'unanimous'>;

export const NAME_SEPARATOR = ' / ';

export interface JudgesClasses {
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
export function compareJudges(classings: readonly Classing[]): JudgesClasses {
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
    const joined = distinctNames(classing).join(NAME_SEPARATOR);
    const name = freeName(joined, (one) => reserved.has(one) || (owners.get(one) ?? group) !== group);
    owners.set(name, group);
    group.name ??= name;
  }

  return {
    of(classing) {
      const group = groupOf.get(classing);
      return group ? (group.name ?? soleName(classing)) : agreedName(classing);
    },
    named: (name) => owners.get(name)?.name ?? name,
  };
}
