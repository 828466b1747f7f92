export type Panel = 'corpus' | 'questions' | 'guidelines' | 'help';

/** What the screen can do, whatever its form. */
export type ScreenCommand =
  { type: 'undo' | 'skip' | 'comment' | 'refer' | 'flag' | 'next-question' } | { type: 'open'; panel: Panel };

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'repeat' | 'ctrlKey' | 'altKey' | 'metaKey'>;

export const PANEL_KEYS: Record<Panel, string> = { corpus: 'E', questions: 'Q', guidelines: 'G', help: 'H' };
export const NEXT_QUESTION_KEY = 'N';
export const ACTION_KEYS = { comment: 'M', refer: 'R', flag: 'F', skip: 'S' } as const;

/** By key name. A form adds its own keys, and may take one of these over. */
export const SCREEN_BINDINGS: Record<string, ScreenCommand> = {
  ...Object.fromEntries(Object.entries(PANEL_KEYS).map(([panel, key]) => [key, { type: 'open', panel }])),
  ...Object.fromEntries(Object.entries(ACTION_KEYS).map(([type, key]) => [key, { type } as ScreenCommand])),
  '?': { type: 'open', panel: 'help' },
  Backspace: { type: 'undo' },
  [NEXT_QUESTION_KEY]: { type: 'next-question' },
};

export const isScreenCommand = (command: { type: string }): command is ScreenCommand =>
  Object.values(SCREEN_BINDINGS).some(({ type }) => type === command.type);

/** Digits go by their place, as AZERTY needs Shift to type them. Letters go by what is printed on the key. */
export function keyName({ key, code }: KeyPress): string {
  if (key.length > 1 && key !== 'Dead') return key;
  return /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1] ?? key.toUpperCase();
}

/** A key that is held down must not label items unseen, so only the `repeatable` types of command repeat. */
export function boundTo<Command extends { type: string }>(
  press: KeyPress,
  bindings: Record<string, Command>,
  repeatable: readonly Command['type'][] = [],
): Command | null {
  const command = bindings[keyName(press)];
  if (!command || press.ctrlKey || press.altKey || press.metaKey) return null;
  return press.repeat && !repeatable.includes(command.type) ? null : command;
}
