import { groupBy } from '../../../../../src/evaluation/collections';
import { type Label, LABELS } from '../../../../../src/evaluation/model';
import { LABEL_KEYS } from './keymap';
import type { FormState, Target } from './state';
import { asksRightAnswer, targetsOf, targetsOfRightAnswer } from './targets';

/** Shown on an item: any of these keys would give it this label. */
export interface Mark {
  keys: string[];
  label: Label;
}

export const RIGHT_ANSWER_KEYS = { yes: '←', no: '→' } as const;

/** The marks of each row that a key would label from where the cursor is. */
export function marksOf(formState: FormState): Map<string, Mark[]> {
  const by = (key: string, targets: Target[]): (Target & { key: string })[] => targets.map((one) => ({ ...one, key }));
  const targets = LABELS.flatMap((label) => by(LABEL_KEYS[label], targetsOf(formState, label)));
  if (asksRightAnswer(formState)) {
    for (const answer of ['yes', 'no'] as const)
      targets.push(...by(RIGHT_ANSWER_KEYS[answer], targetsOfRightAnswer(formState, answer)));
  }
  return new Map(
    [...groupBy(targets, ({ row }) => row.key)].map(([row, ofRow]) => [
      row,
      [...groupBy(ofRow, ({ label }) => label)].map(([label, same]) => ({ label, keys: same.map(({ key }) => key) })),
    ]),
  );
}
