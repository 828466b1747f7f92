import type { JudgedTask } from '../../evaluation/judged-task.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { ballotsAmong, type Comparison, comparisonKey, votedComparisons } from './votes.js';
import { criteriaOf } from './wording.js';

/** The comparisons that have votes or await some, each with the number that it awaits. */
export function askedComparisons(task: JudgedTask, rules: TaskRules): Comparison[] {
  const { judges } = rules.judging;
  const voted = votedComparisons(task);
  const all = new Map(voted.map((one) => [comparisonKey(one), one]));
  const criteria =
    voted.length > 0 ? voted.map(({ criterion }) => criterion) : criteriaOf(rules).map(({ value }) => value);
  const distinct = new Set(criteria);
  const order = task.runs.map(({ id }) => id);
  for (const { prompt, runs: shown, votes, planned, decision } of ballotsAmong(task)) {
    if (!planned || decision || votes.length >= judges) continue;
    const runs = order.filter((id) => shown.includes(id)) as [string, string];
    for (const criterion of distinct) {
      const blank = { question: prompt, criterion, runs, choices: [], asShown: [] };
      const key = comparisonKey(blank);
      all.set(key, { ...(all.get(key) ?? blank), awaited: judges - votes.length });
    }
  }
  return [...all.values()];
}
