import { currentJudgments, mostFrequent, NO_VERDICT, type Scale, verdictOf } from '../../evaluation/judging.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { type GradedItem, type GradedJudgment, gradedKey, type GradedVerdict } from './item.js';
import { type GradedRules, numberOf } from './rules.js';

export interface GradedVerdicts {
  of(item: GradedItem): GradedVerdict;
  /** Those that have a judgment. */
  items: GradedItem[];
}

function byRule(grades: readonly string[], scale: Scale, { judging }: TaskRules): string | null {
  if (judging.resolve === 'adjudicate') return null;
  if (judging.resolve === 'majority') return mostFrequent(grades);
  const rising = grades.toSorted((a, b) => numberOf(a, scale) - numberOf(b, scale));
  return rising.at(judging.resolve === 'any' ? -1 : 0) ?? null;
}

export function gradedVerdicts(
  graded: GradedRules,
  rules: TaskRules,
  judgments: readonly GradedJudgment[],
): GradedVerdicts {
  const byItem = currentJudgments(judgments, gradedKey);
  const scales = new Map(graded.scales(rules).map((scale) => [scale.id, scale]));
  const { resolve = byRule } = graded;
  return {
    items: [...byItem.values()].map(({ item }) => item),
    of(item) {
      const current = byItem.get(gradedKey(item));
      if (!current) return NO_VERDICT;
      const scale = scales.get(item.scale);
      const settle = (grades: readonly string[]): string | null => (scale ? resolve(grades, scale, rules) : null);
      const verdict = verdictOf(current, rules.judging.judges, ({ grade }) => grade, settle);
      if (verdict.label === null) return verdict;
      const all = [current.adjudicated, current.given, ...current.byJudge.values()];
      const marked = all.flatMap((one) => (one?.grade === verdict.label && one.evidence) || []);
      // The order in which judges came must not show in a publication.
      return { ...verdict, grade: verdict.label, evidence: marked.sort()[0] ?? null };
    },
  };
}
