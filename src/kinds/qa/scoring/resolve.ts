import { mostFrequent } from '../../../evaluation/judging.js';
import type { Label } from '../../../evaluation/model.js';
import type { ResolveRule } from '../../../evaluation/rules.js';

const MOST_FAVOURABLE_FIRST: readonly Label[] = ['correct', 'unsupported', 'inexact', 'incorrect'];

const RULES: Record<ResolveRule, (labels: readonly Label[]) => Label | null> = {
  adjudicate: () => null,
  majority: mostFrequent,
  any: (labels) => MOST_FAVOURABLE_FIRST.find((label) => labels.includes(label)) ?? null,
  all: (labels) => MOST_FAVOURABLE_FIRST.findLast((label) => labels.includes(label)) ?? null,
};

/** The label that a task's rule draws from judges who disagree, or null if it leaves them to an adjudicator. */
export function resolveLabels(labels: readonly Label[], rule: ResolveRule): Label | null {
  return RULES[rule](labels);
}
