import { groupBy } from '../../../../../src/evaluation/collections';
import { type Label, LABELS } from '../../../../../src/evaluation/model';
import { LABEL_KEYS } from './keymap';
import type { FormState, Target } from './state';
import { targetsOf, targetsOfRightAnswer } from './targets';

/** Shown on an item: any of these keys would give it this label. */
export interface Mark {
  keys: string[];
  label: Label;
}

/** The marks of each row that a key would label from where the cursor is. */
export function marksOf(formState: FormState): Map<string, Mark[]> {
  const by = (key: string, targets: Target[]): (Target & { key: string })[] => targets.map((one) => ({ ...one, key }));
  const targets = [
    ...LABELS.flatMap((label) => by(LABEL_KEYS[label], targetsOf(formState, label))),
    ...by('←', targetsOfRightAnswer(formState, 'yes')),
    ...by('→', targetsOfRightAnswer(formState, 'no')),
  ];
  return new Map(
    [...groupBy(targets, ({ row }) => row.key)].map(([row, ofRow]) => [
      row,
      [...groupBy(ofRow, ({ label }) => label)].map(([label, same]) => ({ label, keys: same.map(({ key }) => key) })),
    ]),
  );
}
