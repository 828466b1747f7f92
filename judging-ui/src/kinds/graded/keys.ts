import type { Scale } from '../../../../src/evaluation/judging';
import { boundTo, type KeyPress, keyName, SCREEN_BINDINGS, type ScreenCommand } from '../../judging/logic/keymap';

/** The letters that the screen leaves to its form. */
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].filter((letter) => !(letter in SCREEN_BINDINGS));
export const SHIFT = '⇧';
/** Rows take letters, so that a digit means a grade on every text. */
export const MARK_KEYS = [...LETTERS, ...LETTERS.map((letter) => SHIFT + letter)];
/** For the grades that come after the digits. The pages of verdicts have a use for the other letters. */
const SPARE_LETTERS = LETTERS.filter((letter) => !'DPV'.includes(letter));

/** The key of each grade, in the scale's order: its own digit, or else its place. */
export function gradeKeys({ categories }: Pick<Scale, 'categories'>): (string | undefined)[] {
  const values = categories.map(({ value }) => value);
  if (values.every((value) => /^\d$/.test(value))) return values;
  // From 0 to 10, the key 7 must not give 6.
  const countsFromZero = values.every((value, place) => value === String(place));
  const keys = [...(countsFromZero ? '0123456789' : '1234567890'), ...SPARE_LETTERS];
  return values.map((_, place) => keys[place]);
}

export type Move = { type: 'row' | 'text' | 'scroll'; by: 1 | -1 };
/** Without a row, a grade is for the current one. */
export type GradeCommand = { type: 'grade'; grade: string; row?: string };
export type Command = Move | GradeCommand | ScreenCommand | { type: 'mark'; place: number } | { type: 'confirm' };

const MOVES: Record<string, Move> = {
  ArrowDown: { type: 'row', by: 1 },
  ArrowUp: { type: 'row', by: -1 },
  ArrowRight: { type: 'text', by: 1 },
  ArrowLeft: { type: 'text', by: -1 },
  PageDown: { type: 'scroll', by: 1 },
  PageUp: { type: 'scroll', by: -1 },
};

/** The keys of a sheet wherever it is shown. `scale` is that of the current row. */
export function sheetCommandFor(press: KeyPress, scale: Scale | undefined): Move | GradeCommand | null {
  const bindings: Record<string, Move | GradeCommand> = { ...MOVES };
  const keys = scale ? gradeKeys(scale) : [];
  for (const [place, { value }] of scale?.categories.entries() ?? []) {
    const key = keys[place];
    if (key) bindings[key] = { type: 'grade', grade: value };
  }
  return boundTo(press, bindings, ['row', 'text', 'scroll']);
}

/** The keys of the judging screen. Shift is read from the event: Caps Lock must not choose another row. */
export function commandFor(
  press: KeyPress & { shiftKey: boolean },
  scale: Scale | undefined,
  hasMarks: boolean,
): Command | null {
  const key = keyName(press);
  const place = hasMarks ? MARK_KEYS.indexOf(press.shiftKey ? SHIFT + key : key) : -1;
  if (place >= 0) return boundTo<Command>(press, { [key]: { type: 'mark', place } });
  const others: Record<string, Command> = { ...SCREEN_BINDINGS, Enter: { type: 'confirm' } };
  return sheetCommandFor(press, scale) ?? boundTo(press, others);
}
