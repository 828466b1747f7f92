import { groupBy, sum } from '../../evaluation/collections.js';
import type { JudgedRun, JudgedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { firstResponse, questionsOf } from '../plain/scores.js';
import { seededOrder } from '../../evaluation/seeded-order.js';
import { type Choice, type Comparison, votedComparisons } from './votes.js';
import { settingsOf } from '../settings.js';
import { SETTINGS } from './wording.js';

const hasText = (run: JudgedRun, prompt: Question): boolean => Boolean(firstResponse(run, prompt)?.response.answer);

/** Two runs, with the prompts that both answered and those that only one did. */
interface Pair {
  runs: [string, string];
  shared: Question[];
  wonBy: Record<'a' | 'b', Question[]>;
}

function pairOf(a: JudgedRun, b: JudgedRun, prompts: readonly Question[]): Pair {
  return {
    runs: [a.id, b.id],
    shared: prompts.filter((prompt) => hasText(a, prompt) && hasText(b, prompt)),
    wonBy: {
      a: prompts.filter((prompt) => hasText(a, prompt) && !hasText(b, prompt)),
      b: prompts.filter((prompt) => !hasText(a, prompt) && hasText(b, prompt)),
    },
  };
}

/**
 * A pair's forfeits on one criterion. When judges have read only a part of the shared prompts, the same part of the
 * forfeits counts: otherwise a small budget would make a few missing texts outweigh all the votes.
 */
function forfeitsOf(pair: Pair, criterion: string, voted: readonly Comparison[], judges: number): Comparison[] {
  const read = new Set(voted.map(({ question }) => question));
  const readable = new Set([...pair.shared, ...read]).size;
  const voters =
    voted.length === 0
      ? judges
      : Math.round(sum(voted, ({ choices, awaited = 0 }) => choices.length + awaited) / voted.length);
  return (['a', 'b'] as const).flatMap((winner) => {
    const prompts = pair.wonBy[winner].filter((prompt) => !read.has(prompt));
    const count = readable === 0 ? prompts.length : Math.ceil((prompts.length * read.size) / readable);
    const choices = Array<Choice>(voters).fill(winner);
    return prompts.slice(0, count).map((question) => ({ question, criterion, runs: pair.runs, choices, asShown: [] }));
  });
}

/** Some studies deal each prompt to one pair of runs. The other runs were never asked, so they skipped nothing. */
export function isDealtInPairs(task: JudgedTask): boolean {
  const runs = task.runs.filter(({ later }) => !later);
  const prompts = questionsOf(task);
  const hasTwoTexts = (prompt: Question): boolean => runs.filter((run) => hasText(run, prompt)).length === 2;
  const answersAll = (run: JudgedRun): boolean => prompts.every((prompt) => hasText(run, prompt));
  return prompts.every(hasTwoTexts) && !runs.some(answersAll);
}

/** The judges' comparisons, and those that a run loses by giving no text where its rival gave one. */
export function comparisonsOf(task: JudgedTask, rules: TaskRules, voted = votedComparisons(task)): Comparison[] {
  if (isDealtInPairs(task)) return voted;
  const criteria = [...new Set(voted.map(({ criterion }) => criterion))];
  const votedOn = groupBy(voted, ({ runs, criterion }) => JSON.stringify([runs, criterion]));
  const prompts = seededOrder(questionsOf(task), 'forfeits', ({ id }) => id);
  const allMeet = settingsOf(SETTINGS, rules).pairing !== 'baseline';
  const pairs = task.runs.flatMap((a, at) => task.runs.slice(at + 1).map((b) => pairOf(a, b, prompts)));
  const forfeits = pairs.flatMap((pair) =>
    criteria.flatMap((criterion) => {
      const own = votedOn.get(JSON.stringify([pair.runs, criterion])) ?? [];
      return own.length > 0 || allMeet ? forfeitsOf(pair, criterion, own, rules.judging.judges) : [];
    }),
  );
  return [...voted, ...forfeits];
}
