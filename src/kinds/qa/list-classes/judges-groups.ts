import { groupByKnown } from '../../../evaluation/collections.js';
import { compareJudges, NAME_SEPARATOR } from './compare-judges.js';
import { defaultClass, isAdjudicated, type ListItem } from './list-item.js';

/** Items that name one thing, going by the judges and by imported verdicts, before any adjudication. */
export interface Group {
  /** The first is the one that is shown. The others come from groups that were joined to it. */
  names: string[];
  members: ListItem[];
}

export interface JudgesGroups {
  /** An item on which the judges' groupings conflict is in none. */
  groups: Group[];
  /** The groups that a name in a decision can refer to. Several make it ambiguous. */
  named(name: string): Group[];
}

/** The judges who classed one of these items. Imported verdicts count as the work of one more judge. */
function judgesOf(members: readonly ListItem[]): Set<string | null> {
  return new Set(
    members.flatMap(({ names, decision }) => [...names.keys(), ...(decision?.role === 'verdict' ? [null] : [])]),
  );
}

export function haveCommonJudge(a: readonly ListItem[], b: readonly ListItem[]): boolean {
  const judges = judgesOf(a);
  return [...judgesOf(b)].some((judge) => judges.has(judge));
}

const holdsOtherAnswers = ({ members }: Group, text: string): boolean =>
  members.some((member) => member.text !== null && member.text !== text);

/**
 * Equal answer texts are one class, so their groups are joined. Where a judge put one text with two different sets of
 * answers, joining would merge things that this judge told apart: the copies of that text are disputed instead.
 */
function joinEqualTexts(separate: readonly Group[]): Group[] {
  let groups = [...separate];
  const texts = new Set(groups.flatMap(({ members }) => members.flatMap(({ text }) => text ?? [])));
  for (const text of [...texts].sort()) {
    const holders = groups.filter(({ members }) => members.some((member) => member.text === text));
    if (holders.length < 2) continue;
    const larger = holders.filter((group) => holdsOtherAnswers(group, text));
    const toldApart = larger.some((a) => larger.some((b) => a !== b && haveCommonJudge(a.members, b.members)));
    if (toldApart) {
      for (const group of holders) group.members = group.members.filter((member) => member.text !== text);
      continue;
    }
    const byName = (a: Group, b: Group): number => ((a.names[0] ?? '') < (b.names[0] ?? '') ? -1 : 1);
    const ordered = [...new Set([...larger.toSorted(byName), ...holders.toSorted(byName)])];
    const joined = { names: ordered.flatMap(({ names }) => names), members: ordered.flatMap(({ members }) => members) };
    groups = [...groups.filter((group) => !holders.includes(group)), joined];
  }
  return groups.filter(({ members }) => members.length > 0);
}

/** A name such as "usa / us" outlives one of the judges who made it: it refers to the groups that keep most of it. */
function groupsUsing(groups: readonly Group[], name: string): Group[] {
  const parts = [name, ...name.split(NAME_SEPARATOR)];
  const partsUsed = ({ members }: Group): number =>
    parts.filter((part) => members.some(({ names }) => [...names.values()].includes(part))).length;
  const most = Math.max(1, ...groups.map(partsUsed));
  return groups.filter((group) => partsUsed(group) === most);
}

export function groupByJudges(items: readonly ListItem[]): JudgesGroups {
  // An adjudicated item stays in the comparison: deciding it says nothing of the others that were grouped with it.
  const compared = new Set(items.filter(({ comparable, names }) => comparable && names.size > 0));
  const comparison = compareJudges([...compared]);
  const nameOf = (one: ListItem): string | null => {
    if (one.credited && one.decidedName !== null && !isAdjudicated(one)) return comparison.named(one.decidedName);
    if (compared.has(one)) return comparison.of(one);
    return one.credited && !isAdjudicated(one) && one.placedIn === null ? defaultClass(one.item) : null;
  };
  const groups = joinEqualTexts(
    [...groupByKnown(items, nameOf)].map(([name, members]) => ({ names: [name], members })),
  );
  return {
    groups,
    named(name) {
      const exact = groups.filter(({ names }) => names.includes(comparison.named(name)));
      return exact.length > 0 ? exact : groupsUsing(groups, name);
    },
  };
}
