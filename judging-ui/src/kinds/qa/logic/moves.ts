import { labelsFor, takesClass } from '../../../../../src/kinds/qa/scoring/items';
import type { Label } from '../../../../../src/evaluation/model';
import { classOptions, commonClass, inheritedClass, likeliestClass, ownClassName, sameClass } from './classes';
import { groupRows, type Row } from './rows';
import type { Choice, Decision, Note, QuestionView, ViewItem } from './question-view';
import type { Setup, Target, FormState, YesNo } from './state';
import { asksRightAnswer, targetsOf, targetsOfRightAnswer } from './targets';

export type Move =
  | { type: 'label'; label: Label }
  | { type: 'right-answer'; answer: YesNo }
  | { type: 'alone' }
  | { type: 'refer' }
  | { type: 'write'; comment: string }
  | { type: 'move'; by: 1 | -1 }
  | { type: 'go-to'; row: string }
  | { type: 'change-class' }
  | { type: 'pick-class'; index?: number }
  | { type: 'new-class'; name: string }
  | { type: 'cancel' };

export interface Step {
  formState: FormState;
  /** What must be saved. */
  decisions: Decision[];
  /** Whether this step labelled the last item that had no label. */
  finished: boolean;
}

export function openForm(view: QuestionView, setup: Setup, atRow?: string): FormState {
  const groups = groupRows(view, setup.language);
  const stops = groups.flatMap(({ rows }) => rows).filter(({ item }) => !item.locked);
  const choices = new Map<string, Choice>();
  for (const item of view.items) {
    if (!item.choice) continue;
    const { label, class: name, comment, referred } = item.choice;
    const classed = takesClass(view.question.type, label, setup.credit);
    choices.set(item.id, { label, class: classed ? name || ownClassName(item) : null, comment, referred });
  }
  const asked = stops.findIndex(({ key }) => key === atRow);
  const cursor = asked >= 0 ? asked : Math.max(0, nextOpen(stops, choices, -1));
  return {
    setup,
    view,
    groups,
    stops,
    cursor,
    choices,
    drafts: new Map(),
    alone: false,
    rightAnswer: null,
    picker: null,
  };
}

export function countItems({ stops, choices }: FormState): { labelled: number; total: number } {
  return { labelled: stops.filter(({ item }) => choices.has(item.id)).length, total: stops.length };
}

export function noteOf({ choices, drafts }: FormState, { id }: ViewItem): Note {
  const { comment, referred } = choices.get(id) ?? drafts.get(id) ?? {};
  return { comment, referred };
}

/** An answer is finished before the next: after an exception, the cursor goes back to what it passed over. */
function nextOpen(stops: readonly Row[], choices: FormState['choices'], after: number): number {
  const isOpen = ({ item }: Row): boolean => !choices.has(item.id);
  const next = stops.findIndex((row, index) => (index > after || row.group === stops[after]?.group) && isOpen(row));
  return next >= 0 ? next : stops.findIndex(isOpen);
}

const clamp = (index: number, last: number): number => Math.max(0, Math.min(index, last));
const only = (formState: FormState): Step => ({ formState, decisions: [], finished: false });

function withDecisions({ choices }: FormState, decisions: readonly Decision[]): FormState['choices'] {
  const after = new Map(choices);
  for (const { item, choice } of decisions) {
    if (choice) after.set(item.id, choice);
    else after.delete(item.id);
  }
  return after;
}

/** The decisions that would take these back. */
export function reverseOf({ choices }: FormState, decisions: readonly Decision[]): Decision[] {
  return decisions.map(({ item }) => ({ item, choice: choices.get(item.id) ?? null }));
}

export function undo(formState: FormState, reverse: readonly Decision[], atRow: string | undefined): FormState {
  const choices = withDecisions(formState, reverse);
  const place = formState.stops.findIndex(({ key }) => key === atRow);
  const drafts = new Map(formState.drafts);
  for (const { item, choice } of reverse) if (!choice) drafts.set(item.id, noteOf(formState, item));
  const rightAnswer = choices.size > 0 ? formState.rightAnswer : null;
  return { ...formState, choices, drafts, cursor: Math.max(0, place), rightAnswer, alone: false, picker: null };
}

/** The passages that took their class from an answer change class with it. */
function followers({ stops, choices }: FormState, { item }: Row, name: string | null): Decision[] {
  const before = choices.get(item.id)?.class;
  if (name === null || sameClass(before, name)) return [];
  return stops.flatMap(({ givers, item: passage }) => {
    const choice = choices.get(passage.id);
    const sources = givers.filter(({ id }) => sameClass(choices.get(id)?.class, before));
    const follows = choice && sameClass(choice.class, before) && sources.length === 1 && sources[0] === item;
    return follows ? [{ item: passage, choice: { ...choice, class: name } }] : [];
  });
}

function apply(formState: FormState, decisions: Decision[], from = formState.cursor): Step {
  const choices = withDecisions(formState, decisions);
  const open = nextOpen(formState.stops, choices, from);
  const cursor = open >= 0 ? open : clamp(formState.cursor + 1, formState.stops.length - 1);
  const finished = open < 0 && choices.size > formState.choices.size;
  return { formState: { ...formState, choices, cursor, alone: false, picker: null }, decisions, finished };
}

function decisionsFor(formState: FormState, targets: readonly Target[], name: string | null): Decision[] {
  return targets.map(({ row: { item }, label }) => {
    const classed = takesClass(formState.view.question.type, label, formState.setup.credit);
    return { item, choice: { label, class: classed ? name : null, ...noteOf(formState, item) } };
  });
}

function decide(formState: FormState, row: Row, label: Label, name: string | null, targets: readonly Target[]): Step {
  const done = apply(formState, [
    ...decisionsFor(formState, [{ row, label }, ...targets], name),
    ...followers(formState, row, name),
  ]);
  const [first, ...others] = done.decisions;
  if (name === null || row.item.opinions.length === 0 || !first?.choice) return done;
  // Another adjudicator may have changed the classes since this page was loaded.
  const inUse = classOptions(formState.view, formState.choices).filter(({ members }) => members.length > 0);
  const seen = inUse.map((one) => one.name);
  return { ...done, decisions: [{ ...first, choice: { ...first.choice, seen } }, ...others] };
}

/** The class that needs no asking: for an answer, the one that it has in its other documents. */
function evidentClass({ stops, choices }: FormState, row: Row): string | null {
  if (row.item.unit === 'passage') return inheritedClass(row, choices);
  const twins = stops.filter((one) => one !== row && one.group === row.group && !one.parent);
  const items = twins.map(({ item }) => item);
  return commonClass(items, choices);
}

function askClass(formState: FormState, row: Row, label: Label, targets: Target[]): Step {
  const options = classOptions(formState.view, formState.choices);
  const present =
    formState.choices.get(row.item.id)?.class ?? (row.parent && formState.choices.get(row.parent.id)?.class);
  const index = options.findIndex(({ name }) => sameClass(name, present));
  const selected = index >= 0 ? index : likeliestClass(options, row, formState.setup.language);
  // An item waits to be placed because it may be a known thing under a new name: no habit must make it a new class.
  const isUndecided = row.item.dispute === 'class' && selected === options.length;
  return only({ ...formState, picker: { label, selected: isUndecided ? -1 : selected, targets } });
}

function giveLabel(formState: FormState, row: Row, label: Label, targets: Target[]): Step {
  if (!labelsFor(row.item.unit).includes(label)) return only(formState);
  if (!takesClass(formState.view.question.type, label, formState.setup.credit))
    return decide(formState, row, label, null, targets);
  // Where the judges differ on the class, choosing it is the whole decision.
  const evident = row.item.dispute === 'class' ? null : evidentClass(formState, row);
  if (evident === null) return askClass(formState, row, label, targets);
  return decide(formState, row, label, formState.choices.get(row.item.id)?.class ?? evident, targets);
}

function annotate(formState: FormState, { item }: Row, change: Note): Step {
  const choice = formState.choices.get(item.id);
  if (!choice) {
    const drafts = new Map(formState.drafts).set(item.id, { ...noteOf(formState, item), ...change });
    return only({ ...formState, drafts });
  }
  const decisions = [{ item, choice: { ...choice, ...change } }];
  return { formState: { ...formState, choices: withDecisions(formState, decisions) }, decisions, finished: false };
}

/** A key never labels a row for which `inSight` is false, save the one under the cursor. */
export function step(formState: FormState, move: Move, inSight: (row: Row) => boolean): Step {
  const { picker, stops } = formState;
  const row = stops[formState.cursor];
  if (!row || (formState.setup.readOnly && move.type !== 'move' && move.type !== 'go-to')) return only(formState);
  const options = picker ? classOptions(formState.view, formState.choices) : [];
  const seen = (targets: Target[]): Target[] => targets.filter((target) => inSight(target.row));

  switch (move.type) {
    case 'label':
      return giveLabel(formState, row, move.label, seen(targetsOf(formState, move.label)));
    case 'right-answer': {
      if (!asksRightAnswer(formState)) return only(formState);
      const decisions = decisionsFor(formState, seen(targetsOfRightAnswer(formState, move.answer)), null);
      return apply({ ...formState, rightAnswer: move.answer }, decisions, -1);
    }
    case 'alone':
      return only({ ...formState, alone: !formState.alone });
    case 'refer':
      return annotate(formState, row, { referred: !noteOf(formState, row.item).referred });
    case 'write':
      return annotate(formState, row, { comment: move.comment.trim() || null });
    case 'move':
      return picker
        ? only({ ...formState, picker: { ...picker, selected: clamp(picker.selected + move.by, options.length) } })
        : only({ ...formState, cursor: clamp(formState.cursor + move.by, stops.length - 1) });
    case 'go-to': {
      const cursor = stops.findIndex(({ key }) => key === move.row);
      return only(cursor < 0 ? formState : { ...formState, cursor, picker: null });
    }
    case 'change-class': {
      const choice = formState.choices.get(row.item.id);
      return choice?.class ? askClass(formState, row, choice.label, []) : only(formState);
    }
    case 'pick-class': {
      if (!picker || (move.index ?? picker.selected) < 0) return only(formState);
      const name = options[move.index ?? picker.selected]?.name;
      if (name === undefined && move.index !== undefined) return only(formState);
      return decide(formState, row, picker.label, name ?? ownClassName(row.item), picker.targets);
    }
    case 'new-class':
      if (!picker) return only(formState);
      return decide(formState, row, picker.label, move.name.trim() || ownClassName(row.item), picker.targets);
    case 'cancel':
      return only({ ...formState, picker: null });
  }
}
