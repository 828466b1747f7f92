import type { Label } from '../../../../../src/evaluation/model';
import { boundTo, SCREEN_BINDINGS, type ScreenCommand, type KeyPress } from '../../../judging/logic/keymap';
import type { Move } from './moves';

export type Command =
  Move | ScreenCommand | { type: 'search' } | { type: 'name-class' } | { type: 'scroll-document'; by: 1 | -1 };

export const LABEL_KEYS: Record<Label, string> = { correct: '1', incorrect: '2', inexact: '3', unsupported: '4' };
export const CHANGE_CLASS_KEY = 'C';
export const ALONE_KEY = 'X';
export const SEARCH_KEY = '/';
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
  ...SCREEN_BINDINGS,
  J: { type: 'move', by: 1 },
  K: { type: 'move', by: -1 },
  [ALONE_KEY]: { type: 'alone' },
  [SEARCH_KEY]: { type: 'search' },
  // Not digits: a label key pressed once too often must not settle the next question.
  ArrowLeft: { type: 'right-answer', answer: 'yes' },
  ArrowRight: { type: 'right-answer', answer: 'no' },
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

export function commandFor(press: KeyPress, choosingClass: boolean): Command | null {
  return boundTo(press, choosingClass ? CHOOSING_A_CLASS : ON_AN_ITEM, ['move', 'scroll-document']);
}
