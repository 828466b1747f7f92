import i18next from 'i18next';
import { type Criterion, optionsFrom } from '../../../../src/kinds/rating/criteria';

/** A number that was typed is a text, perhaps with a decimal comma. */
type Typed = number | string;

export interface OptionDraft {
  number: Typed;
  name?: string;
}

/** A criterion as the form holds it. The server takes it as it is. */
export interface Draft {
  name: string;
  question?: string;
  options: OptionDraft[];
  tolerance: Typed;
}

const numberOf = (typed: Typed): number =>
  Number(/^-?\d+(?:\.\d+)?$/.exec(String(typed).trim().replace(',', '.'))?.[0]);

export function criterionOf({ name, question, options, tolerance }: Draft): Criterion {
  return {
    name: name.trim(),
    question: question?.trim() || undefined,
    options: options.map((option) => ({ number: numberOf(option.number), name: option.name?.trim() || undefined })),
    tolerance: numberOf(tolerance),
  };
}

export const PRESETS = ['five', 'likert', 'yesNo', 'ten'] as const;
export type Preset = (typeof PRESETS)[number];

const LIKERT = ['stronglyDisagree', 'disagree', 'neither', 'agree', 'stronglyAgree'] as const;

/** Between yes and no there is nothing to average, so any disagreement is a dispute. */
export function scaleFrom(preset: Preset): Pick<Draft, 'options' | 'tolerance'> {
  const named = (keys: readonly ((typeof LIKERT)[number] | 'no' | 'yes')[], first: number): OptionDraft[] =>
    keys.map((key, step) => ({ number: first + step, name: i18next.t(`rating:words.${key}`) }));
  switch (preset) {
    case 'five':
      return { options: optionsFrom(1, 5), tolerance: 1 };
    case 'likert':
      return { options: named(LIKERT, 1), tolerance: 1 };
    case 'yesNo':
      return { options: named(['no', 'yes'], 0), tolerance: 0 };
    case 'ten':
      return { options: optionsFrom(0, 10), tolerance: 2 };
  }
}

export function nextOption(options: readonly OptionDraft[]): OptionDraft {
  const numbers = options.map(({ number }) => numberOf(number)).filter(Number.isFinite);
  return { number: Math.floor(Math.max(-1, ...numbers)) + 1 };
}
