import { groupBy, memoize } from '../../../evaluation/collections.js';
import { NAME_SEPARATOR } from './compare-judges.js';
import { type Group, groupByJudges, haveCommonJudge, type JudgesGroups } from './judges-groups.js';
import { defaultClass, freeName, isAdjudicated, type ListItem } from './list-item.js';

/** The items that name one thing. The object is the identity: the name is only what people are shown. */
export interface ListClass {
  name: string;
  members: ListItem[];
}

/** Null is a dispute: the item could belong to several classes, or its judges disagree. */
type Choice = ListClass | null;

function onlyOne(classes: Iterable<ListClass>): Choice {
  const [first, second] = new Set(classes);
  return second === undefined ? (first ?? null) : null;
}

function sharesName(a: ListItem, b: ListItem): boolean {
  return [...a.names].some(([judge, name]) => b.names.get(judge) === name);
}

/** Finds the class of each credited item of one question: adjudicators' word first, then equal texts, then judges'. */
class Assignment {
  private readonly judges: JudgesGroups;
  private readonly groupOf = new Map<ListItem, Group>();
  private readonly copiesOf: Map<string | null, ListItem[]>;
  private readonly placed: ListItem[];
  /** The classes that adjudicators made or confirmed. They share one set of names. */
  private readonly adjudicatorsClass = memoize((name: string): ListClass => ({ name, members: [] }));

  constructor(private readonly items: readonly ListItem[]) {
    this.judges = groupByJudges(items);
    for (const group of this.judges.groups) for (const member of group.members) this.groupOf.set(member, group);
    this.copiesOf = groupBy(items, ({ text }) => text);
    this.placed = items.filter(({ placedIn }) => placedIn !== null);
  }

  classOf(one: ListItem): Choice {
    const own = this.ruling(one);
    if (own !== undefined) return own;
    const ruledCopies = this.copies(one).flatMap((copy) => (this.isParted(copy, one) ? [] : (this.ruling(copy) ?? [])));
    if (ruledCopies.length > 0) return onlyOne(ruledCopies);
    const group = this.groupOf.get(one);
    return group ? this.classOfGroup(group) : null;
  }

  private copies(one: ListItem): ListItem[] {
    return one.text === null ? [] : (this.copiesOf.get(one.text) ?? []).filter((copy) => copy !== one);
  }

  /** The class that an adjudicator gave the item, if one did. */
  private ruling(one: ListItem): Choice | undefined {
    if (one.placedIn !== null) return this.adjudicatorsClass(one.placedIn);
    return one.credited && isAdjudicated(one) ? this.classNamed(one.decidedName ?? '') : undefined;
  }

  /** A group follows the placed items that its judges put with it. This is how a late item finds a merged class. */
  private readonly classOfGroup = memoize((group: Group): Choice => {
    const linked = this.placed.filter((one) => group.members.some((other) => other === one || sharesName(one, other)));
    if (linked.length > 0) return onlyOne(linked.map(({ placedIn }) => this.adjudicatorsClass(placedIn ?? '')));
    const [name = ''] = group.names;
    const namesakes = this.placed.filter(({ placedIn }) => placedIn === name);
    if (namesakes.length === 0) return this.adjudicatorsClass(name);
    // Judges who have seen the class of that name, and put nothing of it here, mean another thing.
    if (!haveCommonJudge(group.members, namesakes)) return this.adjudicatorsClass(name);
    return { name: freeName(name, (free) => this.isInUse(free)), members: [] };
  });

  private isInUse(name: string): boolean {
    const isOfItem = ({ placedIn, decidedName }: ListItem): boolean => placedIn === name || decidedName === name;
    return this.items.some(isOfItem) || this.judges.groups.some(({ names }) => names.includes(name));
  }

  /** What an adjudicator's row means by a name, when nothing records where it put the item. */
  private readonly classNamed = memoize((name: string): Choice => {
    if (this.placed.some(({ placedIn }) => placedIn === name)) return this.adjudicatorsClass(name);
    const exact = this.judges.groups.find(({ names }) => names[0] === name);
    if (exact) return this.classOfGroup(exact) ?? this.adjudicatorsClass(name);
    // Naming an item after its own text takes it out of the group that its judges agreed on.
    const namedAfterItself = this.items.filter((one) => one.decidedName === name && defaultClass(one.item) === name);
    if (namedAfterItself.some((one) => one.unanimous && this.groupOf.has(one))) return this.adjudicatorsClass(name);
    const groups = this.judges.named(name);
    if (groups.length > 1 && name.includes(NAME_SEPARATOR)) return null;
    const [group] = groups.length === 1 ? groups : this.groupsWithAnswer(name);
    return (group && this.classOfGroup(group)) ?? this.adjudicatorsClass(name);
  });

  private groupsWithAnswer(text: string): Group[] {
    const undecided = (this.copiesOf.get(text) ?? []).filter((one) => one.credited && !isAdjudicated(one));
    return undecided.flatMap((one) => this.groupOf.get(one) ?? []);
  }

  /** An adjudicator parts equal texts by giving one of them a new class of its own, while the other has a class. */
  private isParted(decided: ListItem, copy: ListItem): boolean {
    const { decidedName: name, placedIn, text, decidedAt } = decided;
    if (placedIn !== null || name === null || name === text || copy.judgedAt > decidedAt) return false;
    const isShared = this.items.some((one) => one.text !== null && one.text !== text && one.decidedName === name);
    const isKnown = this.judges.named(name).length > 0 || this.placed.some((one) => one.placedIn === name);
    return !isShared && !isKnown && this.groupsWithAnswer(name).length === 0;
  }
}

/** The classes of one question's credited items. An item that is in none is disputed. */
export function assignClasses(items: readonly ListItem[]): ListClass[] {
  const assignment = new Assignment(items);
  const classes = new Set<ListClass>();
  for (const one of items.filter(({ credited }) => credited)) {
    const found = assignment.classOf(one);
    found?.members.push(one);
    if (found) classes.add(found);
  }
  return [...classes];
}
