import { groupBy, sum } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
import { type Ballot, type BallotQuestion, choicesIn, countedVotes, type Vote } from '../ballots/ballot.js';
import { criteriaOf } from './wording.js';

export const CHOICES = ['a', 'b', 'both', 'neither'] as const;
export type Choice = (typeof CHOICES)[number];

const CRITERION = 'criterion:';
export const criterionField = (name: string): string => CRITERION + name;
export const PROBLEM_FIELDS = ['problems_a', 'problems_b'] as const;

export function criteriaIn({ answers }: Pick<Vote, 'answers'>): { criterion: string; choice: Choice }[] {
  return answers.flatMap(({ field, choices: [choice] }) =>
    field.startsWith(CRITERION) ? { criterion: field.slice(CRITERION.length), choice: choice as Choice } : [],
  );
}

export const swapped = (choice: Choice): Choice =>
  (({ a: 'b', b: 'a', both: 'both', neither: 'neither' }) as const)[choice];

/** Two runs on one prompt and one criterion. It is the unit of every mean, test and bootstrap. */
export interface Comparison {
  question: Question;
  criterion: string;
  /** In the order of the task's runs, whatever the judges saw. */
  runs: [string, string];
  /** `a` is for the first of `runs`. */
  choices: Choice[];
  /** `a` is for the text that came first. Empty for a forfeit, which nobody reads. */
  asShown: Choice[];
  /** How many votes are still to come. */
  awaited?: number;
}

export const shareOf = (choices: readonly Choice[], ...wanted: Choice[]): number =>
  sum(choices, (one) => Number(wanted.includes(one))) / choices.length;
export const winRate = (choices: readonly Choice[]): number =>
  shareOf(choices, 'a') + shareOf(choices, 'both', 'neither') / 2;
export const approval = (choices: readonly Choice[]): number => shareOf(choices, 'a', 'both');

/** With `a` for that run. */
export const choicesFor = ({ runs, choices }: Comparison, run: string): Choice[] =>
  runs[0] === run ? choices : choices.map(swapped);

export function ballotsAmong({ questions, runs }: JudgedTask<BallotQuestion>): (Ballot & { prompt: Question })[] {
  const ids = new Set(runs.map(({ id }) => id));
  return questions.flatMap(({ question, ballots = [] }) =>
    ballots
      .filter((one) => one.runs.every((run) => ids.has(run)))
      .map((one) => ({ ...one, votes: countedVotes(one), prompt: question })),
  );
}

const inOrderOf = ({ runs }: JudgedTask, shown: readonly string[]): [string, string] =>
  runs.map(({ id }) => id).filter((id) => shown.includes(id)) as [string, string];

/** It is added, with no vote, if it is not there yet. */
function comparisonIn(all: Map<string, Comparison>, about: Omit<Comparison, 'choices' | 'asShown'>): Comparison {
  const key = JSON.stringify([about.question.id, about.criterion, about.runs]);
  const comparison = all.get(key) ?? { ...about, choices: [], asShown: [] };
  all.set(key, comparison);
  return comparison;
}

function countVotes(task: JudgedTask): Map<string, Comparison> {
  const comparisons = new Map<string, Comparison>();
  for (const { prompt, runs: shown, votes } of ballotsAmong(task)) {
    const runs = inOrderOf(task, shown);
    for (const { criterion, choice } of votes.flatMap(criteriaIn)) {
      const comparison = comparisonIn(comparisons, { question: prompt, criterion, runs });
      comparison.choices.push(runs[0] === shown[0] ? choice : swapped(choice));
      comparison.asShown.push(choice);
    }
  }
  return comparisons;
}

export const votedComparisons = (task: JudgedTask): Comparison[] => [...countVotes(task).values()];

/** The comparisons that have votes or await some, each with the number that it awaits. */
export function askedComparisons(task: JudgedTask, rules: TaskRules): Comparison[] {
  const { judges } = rules.judging;
  const all = countVotes(task);
  const voted = new Set([...all.values()].map(({ criterion }) => criterion));
  const criteria = voted.size > 0 ? voted : criteriaOf(rules).map(({ value }) => value);
  for (const { prompt, runs: shown, votes, planned, decision } of ballotsAmong(task)) {
    if (!planned || decision || votes.length >= judges) continue;
    const runs = inOrderOf(task, shown);
    for (const criterion of criteria) {
      comparisonIn(all, { question: prompt, criterion, runs }).awaited = judges - votes.length;
    }
  }
  return [...all.values()];
}

/** The task's own criteria in their order, then any other that imported votes bring. */
export function byCriterion(comparisons: readonly Comparison[], rules: TaskRules): [string, Comparison[]][] {
  const groups = groupBy(comparisons, ({ criterion }) => criterion);
  const names = new Set([...criteriaOf(rules).map(({ value }) => value), ...[...groups.keys()].sort()]);
  return [...names].flatMap((name) =>
    groups.has(name) ? [[name, groups.get(name) ?? []] as [string, Comparison[]]] : [],
  );
}

/** For each time that a run's text was read, what each judge ticked. */
export function problemsOf(ballots: readonly Ballot[], run: string): string[][][] {
  return ballots
    .map(({ runs, votes }) => votes.map((vote) => choicesIn(vote, PROBLEM_FIELDS[runs.indexOf(run)] ?? '')))
    .map((ticks) => ticks.filter((ticked) => ticked !== undefined))
    .filter((ticks) => ticks.length > 0);
}
