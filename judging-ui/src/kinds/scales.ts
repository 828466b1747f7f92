import { CATEGORY_SEPARATOR, labelTitle, type Scale } from '../../../src/evaluation/judging';
import { type Task, useTask } from '../campaigns/scope';
import { useWords } from './queries';

export const scalesIn = ({ itemType }: Task): Scale[] => itemType?.scales ?? [];

/** Every label that these scales allow. */
export function labelsOn([first, ...others]: readonly Scale[]): string[] {
  const values = first?.categories.map(({ value }) => value) ?? [];
  if (others.length === 0) return values;
  return values.flatMap((value) => labelsOn(others).map((rest) => value + CATEGORY_SEPARATOR + rest));
}

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

interface Titles {
  ofScale: (id: string) => string;
  /** Several scales may have a category of the same name, so give the scale when it is known. */
  ofLabel: (label: string, scale?: string) => string;
}

/** The words for the current task's scales and labels. */
export function useTitles(): Titles {
  const scales = scalesIn(useTask().task);
  const say = useWords();
  return {
    ofScale(id) {
      const scale = scales.find((one) => one.id === id);
      return scale ? capitalized(say(scale.title)) : id;
    },
    ofLabel: (label, scale) =>
      capitalized(say(labelTitle(label, [...scales.filter(({ id }) => id === scale), ...scales]))),
  };
}
