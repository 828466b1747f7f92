import { labelsFor, takesClass } from '../../../../src/evaluation/items';
import type { Language } from '../../../../src/evaluation/language';
import type { Label } from '../../../../src/evaluation/model';
import { classOptions, likeliestClass, ownClassName, sameClass } from './classes';
import { type Choice, groupRows, type Row, type RowGroup, type Sheet, type SheetItem } from './sheet';

export interface Setup {
  language: Language;
  credit: readonly Label[];
}

/** The work on one question. */
export interface Workbench {
  setup: Setup;
  sheet: Sheet;
  groups: RowGroup[];
  /** The rows that the cursor can be on. */
  stops: Row[];
  cursor: number;
  choices: ReadonlyMap<string, Choice>;
  /** Set while a label waits for its class. One past the last option means a new class. */
  picker: { label: Label; selected: number } | null;
}

export type Move =
  | { type: 'label'; label: Label }
  | { type: 'move'; by: 1 | -1 }
  | { type: 'go-to'; row: string }
  | { type: 'change-class' }
  | { type: 'pick-class'; index?: number }
  | { type: 'new-class'; name: string }
  | { type: 'cancel' };

export interface Decision extends Choice {
  item: SheetItem;
}

export interface Step {
  bench: Workbench;
  /** What must be saved. */
  decisions: Decision[];
  /** Whether this step labelled the last item that had no label. */
  finished: boolean;
}

export function openWorkbench(sheet: Sheet, setup: Setup, atRow?: string): Workbench {
  const groups = groupRows(sheet, setup.language);
  const stops = groups.flatMap(({ rows }) => rows).filter(({ item }) => !item.locked);
  const choices = new Map<string, Choice>();
  for (const item of sheet.items) {
    if (!item.choice) continue;
    const classed = takesClass(sheet.question.type, item.choice.label, setup.credit);
    choices.set(item.id, { label: item.choice.label, class: classed ? item.choice.class || ownClassName(item) : null });
  }
  const asked = stops.findIndex(({ key }) => key === atRow);
  const cursor = asked >= 0 ? asked : Math.max(0, nextOpen(stops, choices, -1));
  return { setup, sheet, groups, stops, cursor, choices, picker: null };
}

export function countItems({ sheet, choices }: Workbench): { labelled: number; total: number } {
  const mine = sheet.items.filter(({ locked }) => !locked);
  return { labelled: mine.filter(({ id }) => choices.has(id)).length, total: mine.length };
}

function nextOpen(stops: readonly Row[], choices: Workbench['choices'], after: number): number {
  const isOpen = ({ item }: Row): boolean => !choices.has(item.id);
  const below = stops.findIndex((row, index) => index > after && isOpen(row));
  return below >= 0 ? below : stops.findIndex(isOpen);
}

const clamp = (index: number, last: number): number => Math.max(0, Math.min(index, last));
const only = (bench: Workbench): Step => ({ bench, decisions: [], finished: false });

/** The passages that took their class from an answer change class with it. */
function followers({ stops, choices }: Workbench, { item }: Row, name: string | null): Decision[] {
  const before = choices.get(item.id)?.class;
  if (name === null || sameClass(before, name)) return [];
  return stops.flatMap((row) => {
    const choice = row.parent === item ? choices.get(row.item.id) : undefined;
    return choice && sameClass(choice.class, before) ? [{ item: row.item, label: choice.label, class: name }] : [];
  });
}

function decide(bench: Workbench, row: Row, choice: Choice): Step {
  const decisions = [{ item: row.item, ...choice }, ...followers(bench, row, choice.class)];
  const choices = new Map(bench.choices);
  for (const { item, ...given } of decisions) choices.set(item.id, given);
  const open = nextOpen(bench.stops, choices, bench.cursor);
  const cursor = open >= 0 ? open : clamp(bench.cursor + 1, bench.stops.length - 1);
  const finished = open < 0 && !bench.choices.has(row.item.id);
  return { bench: { ...bench, choices, cursor, picker: null }, decisions, finished };
}

function inheritedClass({ choices }: Workbench, { parent }: Row): string | null {
  return (parent && choices.get(parent.id)?.class) ?? null;
}

function askClass(bench: Workbench, row: Row, label: Label): Step {
  const options = classOptions(bench.sheet, bench.choices);
  const present = bench.choices.get(row.item.id)?.class ?? inheritedClass(bench, row);
  const index = options.findIndex(({ name }) => sameClass(name, present));
  const selected = index >= 0 ? index : likeliestClass(options, row, bench.setup.language);
  return only({ ...bench, picker: { label, selected } });
}

function giveLabel(bench: Workbench, row: Row, label: Label): Step {
  if (!labelsFor(row.item.unit).includes(label)) return only(bench);
  if (!takesClass(bench.sheet.question.type, label, bench.setup.credit)) {
    return decide(bench, row, { label, class: null });
  }
  // Where the judges differ on the class, choosing it is the whole decision.
  const inherited = row.item.dispute === 'class' ? null : inheritedClass(bench, row);
  if (inherited === null) return askClass(bench, row, label);
  return decide(bench, row, { label, class: bench.choices.get(row.item.id)?.class ?? inherited });
}

export function step(bench: Workbench, move: Move): Step {
  const { picker, stops } = bench;
  const row = stops[bench.cursor];
  if (!row) return only(bench);
  const options = picker ? classOptions(bench.sheet, bench.choices) : [];

  switch (move.type) {
    case 'label':
      return giveLabel(bench, row, move.label);
    case 'move':
      return picker
        ? only({ ...bench, picker: { ...picker, selected: clamp(picker.selected + move.by, options.length) } })
        : only({ ...bench, cursor: clamp(bench.cursor + move.by, stops.length - 1) });
    case 'go-to': {
      const cursor = stops.findIndex(({ key }) => key === move.row);
      return only(cursor < 0 ? bench : { ...bench, cursor, picker: null });
    }
    case 'change-class': {
      const choice = bench.choices.get(row.item.id);
      return choice?.class ? askClass(bench, row, choice.label) : only(bench);
    }
    case 'pick-class': {
      if (!picker) return only(bench);
      const name = options[move.index ?? picker.selected]?.name;
      if (name === undefined && move.index !== undefined) return only(bench);
      return decide(bench, row, { label: picker.label, class: name ?? ownClassName(row.item) });
    }
    case 'new-class':
      if (!picker) return only(bench);
      return decide(bench, row, { label: picker.label, class: move.name.trim() || ownClassName(row.item) });
    case 'cancel':
      return only({ ...bench, picker: null });
  }
}
