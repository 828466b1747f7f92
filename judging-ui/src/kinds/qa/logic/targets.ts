import { labelsFor, takesClass } from '../../../../../src/kinds/qa/scoring/items';
import { yesNoKey } from '../../../../../src/evaluation/keys';
import type { Label } from '../../../../../src/evaluation/model';
import { inheritedClass } from './classes';
import type { Row } from './rows';
import type { Target, FormState, YesNo } from './state';

/** Why a passage may be correct whatever its answer is worth. */
export type Hint = 'known' | 'overlap' | 'shared';

export function hintFor(row: Row, choices: FormState['choices']): Hint | null {
  const { extract, item, holdsKnownAnswer, givers, parent } = row;
  if (holdsKnownAnswer) return 'known';
  const isCorrect = ({ id }: Row['item']): boolean => id !== item.id && choices.get(id)?.label === 'correct';
  if (extract?.passages.some((other) => isCorrect(other.item))) return 'overlap';
  return givers.some((giver) => giver !== parent && choices.get(giver.id)?.label !== 'incorrect') ? 'shared' : null;
}

/** A label that is there stays, and what judges disagree on is decided alone. */
function openRows({ stops, choices }: FormState): Row[] {
  return stops.filter(({ item }) => !choices.has(item.id) && item.opinions.length === 0);
}

function targetsOfAnswer(formState: FormState, row: Row, label: Label, open: readonly Row[]): Target[] {
  const { choices, view, setup } = formState;
  const all = (rows: Row[], as: Label): Target[] => rows.map((one) => ({ row: one, label: as }));
  if (label === 'incorrect') {
    const answers = new Set([row, ...open].map(({ item }) => item));
    const follows = (one: Row): boolean => !one.parent || (answers.has(one.parent) && !hintFor(one, choices));
    return all(open.filter(follows), 'incorrect');
  }
  const passages = open.filter(({ parent }) => parent === row.item);
  if (label === 'unsupported') {
    // What the document does not justify, none of its passages does. It may justify another answer, though.
    const follows = (one: Row): boolean => hintFor({ ...one, holdsKnownAnswer: false }, choices) === null;
    return all(passages.filter(follows), 'incorrect');
  }
  const classed = takesClass(view.question.type, label, setup.credit);
  const isRight = (one: Row): boolean =>
    !one.extract?.missing && (label === 'correct' ? one.holdsItsAnswer : one.holdsKnownAnswer);
  // On a list, a passage follows only if this answer alone can give it its class.
  const hasOneClass = ({ givers }: Row): boolean =>
    classed &&
    givers.includes(row.item) &&
    givers.every((giver) => giver === row.item || choices.get(giver.id)?.class === null);
  const follows = (one: Row): boolean => isRight(one) && (view.question.type !== 'list' || hasOneClass(one));
  return all(passages.filter(follows), 'correct');
}

function targetsOfPassage({ view, choices }: FormState, row: Row, label: Label, open: readonly Row[]): Target[] {
  const needsClass = view.question.type === 'list' && label === 'correct';
  const sameClassSource = (one: Row): boolean =>
    inheritedClass(row, choices) === null
      ? one.givers.length > 0 &&
        one.givers.length === row.givers.length &&
        one.givers.every((giver) => row.givers.includes(giver))
      : inheritedClass(one, choices) === inheritedClass(row, choices);
  return open
    .filter((one) => one.extract === row.extract)
    .filter((one) => one.holdsKnownAnswer === row.holdsKnownAnswer && one.holdsItsAnswer === row.holdsItsAnswer)
    .filter((one) => !needsClass || sameClassSource(one))
    .map((one) => ({ row: one, label }));
}

/** What a label key would label with the item under the cursor. The screen marks these before the key is pressed. */
export function targetsOf(formState: FormState, label: Label): Target[] {
  const row = formState.stops[formState.cursor];
  if (!row || formState.alone || formState.setup.readOnly || !labelsFor(row.item.unit).includes(label)) return [];
  const open = openRows(formState).filter((one) => one !== row && one.group === row.group);
  return (row.item.unit === 'answer' ? targetsOfAnswer : targetsOfPassage)(formState, row, label, open);
}

/** Whether a yes/no question is still waiting for the judge to say which is right. */
export function asksRightAnswer(formState: FormState): boolean {
  const { view, setup, stops } = formState;
  const untouched = stops.length > 0 && openRows(formState).length === stops.length;
  return view.question.type === 'yesno' && !setup.readOnly && untouched && formState.rightAnswer === null;
}

/** The items that are incorrect if `answer` is the right one. */
export function targetsOfRightAnswer(formState: FormState, answer: YesNo): Target[] {
  if (!asksRightAnswer(formState)) return [];
  const opposite = answer === 'yes' ? 'no' : 'yes';
  return formState.stops
    .filter(({ item }) => yesNoKey(item.answer ?? '') === opposite)
    .map((row) => ({ row, label: 'incorrect' }));
}
