import { declaresNil } from './answer-key.js';
import { groupBy } from '../../../evaluation/collections.js';
import { textKey, yesNoKey } from '../../../evaluation/keys.js';
import type { Language } from '../../../evaluation/language.js';
import { type Label, NIL, type Question } from '../../../evaluation/model.js';
import type { Item } from '../item.js';
import { looseKey } from '../../../evaluation/loose-key.js';

export const INCONSISTENCY_KINDS = [
  'same-answer',
  'wrong-passage',
  'against-key',
  'nil-answered',
  'too-many-classes',
] as const;
export type InconsistencyKind = (typeof INCONSISTENCY_KINDS)[number];

/** An item with its verdict. */
export interface SettledItem extends Item {
  id: string;
  label: Label;
  class: string | null;
  /** The ids of the passage items that were given with this answer. */
  passageItems: readonly string[];
}

/** Verdicts that deserve a second look. None of them is wrong for certain. */
export interface Inconsistency {
  kind: InconsistencyKind;
  items: SettledItem[];
}

const isCorrect = ({ label }: SettledItem): boolean => label === 'correct';
const isIncorrect = ({ label }: SettledItem): boolean => label === 'incorrect';

function byAnswer({ type }: Question, items: readonly SettledItem[]): SettledItem[][] {
  const keyOf = (answer: string): string => (type === 'yesno' ? yesNoKey(answer) : null) ?? textKey(answer);
  const answers = items.filter(({ unit }) => unit === 'answer');
  return [...groupBy(answers, ({ answer }) => keyOf(answer ?? '')).values()];
}

/** A right answer that its document does not justify is unsupported, never incorrect. */
function sameAnswer(question: Question, items: readonly SettledItem[]): SettledItem[][] {
  return byAnswer(question, items)
    .filter((group) => group.some(isCorrect) && group.some(isIncorrect))
    .map((group) => [...group.filter(isCorrect), ...group.filter(isIncorrect)]);
}

function wrongPassage(items: readonly SettledItem[]): SettledItem[][] {
  const wrong = items.filter((item) => item.unit === 'passage' && isIncorrect(item));
  return items
    .filter((item) => item.unit === 'answer' && isCorrect(item))
    .map((answer) => [answer, ...wrong.filter(({ id }) => answer.passageItems.includes(id))])
    .filter((group) => group.length > 1);
}

/** A key need not hold every right answer, so only that of a yes/no question can say that an answer is wrong. */
function againstKey(question: Question, items: readonly SettledItem[], language: Language): SettledItem[][] {
  const isYesNo = question.type === 'yesno';
  const keyOf = (text: string): string => (isYesNo ? yesNoKey(text) : null) ?? looseKey(text, language);
  const known = new Set(question.answers.filter((answer) => answer !== NIL).map(keyOf));
  const contradicts = (item: SettledItem): boolean =>
    known.has(keyOf(item.answer ?? '')) ? isIncorrect(item) : isYesNo && known.size > 0 && !isIncorrect(item);
  return byAnswer(question, items.filter(contradicts));
}

function nilAnswered(question: Question, items: readonly SettledItem[]): SettledItem[][] {
  return declaresNil(question) && items.some(isCorrect) ? [items.filter(isCorrect)] : [];
}

/** One thing may be in two classes, and earn twice. Passages count only where there are no answers to class them. */
function tooManyClasses({ type, expectedCount }: Question, items: readonly SettledItem[]): SettledItem[][] {
  if (type !== 'list' || expectedCount === null) return [];
  const unit = items.some((item) => item.unit === 'answer') ? 'answer' : 'passage';
  const correct = items.filter((item) => item.unit === unit && isCorrect(item));
  return new Set(correct.map((item) => item.class)).size > expectedCount ? [correct] : [];
}

/** What does not fit together among the verdicts of one question, or with its key. */
export function findInconsistencies(
  question: Question,
  items: readonly SettledItem[],
  language: Language,
): Inconsistency[] {
  const groups: Record<InconsistencyKind, SettledItem[][]> = {
    'same-answer': sameAnswer(question, items),
    'wrong-passage': wrongPassage(items),
    'against-key': againstKey(question, items, language),
    'nil-answered': nilAnswered(question, items),
    'too-many-classes': tooManyClasses(question, items),
  };
  return INCONSISTENCY_KINDS.flatMap((kind) => groups[kind].map((group) => ({ kind, items: group })));
}
