import { useState } from 'react';
import { boundTo, type ScreenCommand } from '../../judging/logic/keymap';
import { answersTo, type Choices, type Field, type Vote } from './ballot';

export type FormCommand = { type: 'option'; place: number } | { type: 'field'; by: 1 | -1 } | { type: 'send' };

export const FORM_BINDINGS: Record<string, FormCommand> = {
  ...Object.fromEntries([...'123456789'].map((key, place) => [key, { type: 'option', place }])),
  Enter: { type: 'send' },
};

/** Enter belongs to a link or a button that has the focus. */
export const keyReader =
  <Command extends FormCommand | ScreenCommand>(bindings: Record<string, Command>) =>
  (event: KeyboardEvent, target: Element): Command | null => {
    const control = target.closest<HTMLElement>('a, button');
    const command = event.key === 'Enter' && control ? null : boundTo(event, bindings);
    // The judge is on the ballot now, so the next Enter is not for a button that was left with the focus.
    if (command) control?.blur();
    return command;
  };

/** A ballot's form, as it is being filled in. */
export interface Filling {
  fields: readonly Field[];
  answers: Vote['answers'];
  /** The place of the field that the number keys answer. */
  current: number;
  closed: boolean;
  /** It was sent with a field unanswered, which still is. */
  isIncomplete: boolean;
  choose: (place: number, value: string) => void;
  reset: (choices: Choices) => void;
  run: (command: FormCommand) => void;
}

interface Options {
  initial: Choices;
  closed: boolean;
  onChange?: (choices: Choices) => void;
  /** Only called with a complete form. */
  onSend: (answers: Vote['answers']) => void;
}

export function useFilling(fields: readonly Field[], { initial, closed, onChange, onSend }: Options): Filling {
  const [choices, setChoices] = useState(initial);
  const answers = answersTo(fields, choices);
  const missing = fields.findIndex(({ multiple }, place) => !multiple && answers[place]?.choices.length === 0);
  const [current, setCurrent] = useState(Math.max(0, missing));
  const [insists, setInsists] = useState(false);

  function reset(after: Choices): void {
    setChoices(after);
    onChange?.(after);
  }

  function choose(place: number, value: string): void {
    const field = fields[place];
    if (!field || closed) return;
    const before = choices[field.key] ?? [];
    const toggled = before.includes(value) ? before.filter((one) => one !== value) : [...before, value];
    reset({ ...choices, [field.key]: field.multiple ? toggled : [value] });
    setCurrent(field.multiple ? place : Math.min(place + 1, fields.length - 1));
  }

  function run(command: FormCommand): void {
    if (command.type === 'field') return setCurrent((current + command.by + fields.length) % fields.length);
    if (command.type === 'option') {
      const option = fields[current]?.options[command.place];
      return option && choose(current, option.value);
    }
    if (closed) return;
    setInsists(missing >= 0);
    if (missing >= 0) setCurrent(missing);
    else onSend(answers);
  }

  return { fields, answers, current, closed, isIncomplete: insists && missing >= 0, choose, reset, run };
}
