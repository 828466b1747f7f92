import { type Ballot, type BallotQuestion, choicesIn, countedVotes, type Vote } from '../ballots/ballot.js';
import { groupBy, sum } from '../../evaluation/collections.js';
import type { JudgedTask } from '../../evaluation/judged-task.js';
import type { Question } from '../../evaluation/model.js';
import type { TaskRules } from '../../evaluation/rules.js';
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

export const comparisonKey = ({
  question,
  criterion,
  runs,
}: Pick<Comparison, 'question' | 'criterion' | 'runs'>): string => JSON.stringify([question.id, criterion, runs]);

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

export function votedComparisons(task: JudgedTask): Comparison[] {
  const places = new Map(task.runs.map(({ id }, place) => [id, place]));
  const votes = ballotsAmong(task).flatMap(({ prompt, runs: [a = '', b = ''], votes: own }) => {
    const isInOrder = (places.get(a) ?? 0) < (places.get(b) ?? 0);
    const runs: [string, string] = isInOrder ? [a, b] : [b, a];
    return own.flatMap(criteriaIn).map(({ criterion, choice }) => ({
      question: prompt,
      criterion,
      runs,
      shown: choice,
      choice: isInOrder ? choice : swapped(choice),
    }));
  });
  return [...groupBy(votes, comparisonKey).values()].map((own) => {
    const { question, criterion, runs } = own[0] as (typeof votes)[number];
    return {
      question,
      criterion,
      runs,
      choices: own.map(({ choice }) => choice),
      asShown: own.map(({ shown }) => shown),
    };
  });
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
    .map(({ runs, votes }) =>
      votes
        .flatMap((vote) => [choicesIn(vote, PROBLEM_FIELDS[runs.indexOf(run)] ?? '')])
        .filter((ticked) => ticked !== undefined),
    )
    .filter((ticks) => ticks.length > 0);
}
