import type { Label } from '../../../../src/evaluation/model';
import type { Move } from './workbench';

export type Panel = 'corpus' | 'questions' | 'guidelines' | 'help';

export type Command =
  | Move
  | { type: 'undo' }
  | { type: 'skip' }
  | { type: 'comment' }
  | { type: 'flag' }
  | { type: 'search' }
  | { type: 'next-question' }
  | { type: 'name-class' }
  | { type: 'scroll-document'; by: 1 | -1 }
  | { type: 'open'; panel: Panel };

export interface KeyPress {
  key: string;
  code: string;
  repeat: boolean;
  ctrlKey: boolean;
  altKey: boolean;
  metaKey: boolean;
}

export const LABEL_KEYS: Record<Label, string> = { correct: '1', incorrect: '2', inexact: '3', unsupported: '4' };
export const PANEL_KEYS: Record<Panel, string> = { corpus: 'E', questions: 'Q', guidelines: 'G', help: 'H' };
export const NEXT_QUESTION_KEY = 'N';
export const CHANGE_CLASS_KEY = 'C';
export const ACTION_KEYS = { alone: 'X', comment: 'M', refer: 'R', flag: 'F', skip: 'S', search: '/' } as const;
export const NEW_CLASS_KEY = '0';
/** Classes take letters, so that a label key pressed once too often never picks one. */
export const CLASS_KEYS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

type Bindings = Record<string, Command>;

const ALWAYS: Bindings = {
  ...Object.fromEntries(Object.entries(LABEL_KEYS).map(([label, key]) => [key, { type: 'label', label }])),
  ArrowDown: { type: 'move', by: 1 },
  ArrowUp: { type: 'move', by: -1 },
  PageDown: { type: 'scroll-document', by: 1 },
  PageUp: { type: 'scroll-document', by: -1 },
  '?': { type: 'open', panel: 'help' },
};

const ON_AN_ITEM: Bindings = {
  ...ALWAYS,
  ...Object.fromEntries(Object.entries(PANEL_KEYS).map(([panel, key]) => [key, { type: 'open', panel }])),
  J: { type: 'move', by: 1 },
  K: { type: 'move', by: -1 },
  ...Object.fromEntries(Object.entries(ACTION_KEYS).map(([type, key]) => [key, { type } as Command])),
  // Not digits: a label key pressed once too often must not settle the next question.
  ArrowLeft: { type: 'right-answer', answer: 'yes' },
  ArrowRight: { type: 'right-answer', answer: 'no' },
  Backspace: { type: 'undo' },
  [NEXT_QUESTION_KEY]: { type: 'next-question' },
  [CHANGE_CLASS_KEY]: { type: 'change-class' },
};

const CHOOSING_A_CLASS: Bindings = {
  ...ALWAYS,
  ...Object.fromEntries(CLASS_KEYS.map((key, index) => [key, { type: 'pick-class', index }])),
  [NEW_CLASS_KEY]: { type: 'name-class' },
  Enter: { type: 'pick-class' },
  Escape: { type: 'cancel' },
  Backspace: { type: 'cancel' },
};

/** Digits go by their place, as AZERTY needs Shift to type them. Letters go by what is printed on the key. */
export function keyName({ key, code }: KeyPress): string {
  if (key.length > 1 && key !== 'Dead') return key;
  return /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? key.toUpperCase();
}

export function commandFor(press: KeyPress, choosingClass: boolean): Command | null {
  if (press.ctrlKey || press.altKey || press.metaKey) return null;
  const command = (choosingClass ? CHOOSING_A_CLASS : ON_AN_ITEM)[keyName(press)] ?? null;
  // A key that is held down must not label items unseen.
  return press.repeat && command?.type !== 'move' && command?.type !== 'scroll-document' ? null : command;
}
