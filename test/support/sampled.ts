import { tsv } from './campaign.js';

// The worked example of docs/sampled-judging.md: 60 questions, each answered at two ranks.

export const NUMBERS = Array.from({ length: 60 }, (_, at) => at + 1);

/** For each run, a question's reciprocal rank under the model's labels and under people's. */
export const RUNS = {
  alpha: {
    f: (n: number) => (n % 3 === 0 && n <= 48 ? 0 : 1),
    y: (n: number) => (n % 10 === 0 ? 0.5 : n % 7 === 0 ? 1 - RUNS.alpha.f(n) : RUNS.alpha.f(n)),
  },
  beta: { f: (n: number) => n % 2, y: (n: number) => (n % 5 === 0 ? 0 : n % 2) },
};

export const questionsOf = (numbers = NUMBERS) =>
  tsv(['id', 'type', 'text'], ...numbers.map((n) => [`q${n}`, 'factual', `What is number ${n}?`]));

export const runOf = (name: string, numbers = NUMBERS) =>
  tsv(
    ['question', 'rank', 'answer'],
    ...numbers.flatMap((n) => [1, 2].map((rank) => [`q${n}`, rank, `${name} ${rank}`])),
  );

/** The label that gives a run's answer, such as "alpha 2", its part in that reciprocal rank. */
export function labelOf(question: string, answer: string, by: 'f' | 'y') {
  const [run, rank] = answer.split(' ');
  return RUNS[run]?.[by](Number(question.slice(1))) === 1 / Number(rank) ? 'correct' : 'incorrect';
}

function rowsOf(numbers: number[], by: 'f' | 'y', judge: string, role: string) {
  const answers = Object.keys(RUNS).flatMap((run) => [`${run} 1`, `${run} 2`]);
  return numbers.flatMap((n) => answers.map((answer) => [`q${n}`, answer, labelOf(`q${n}`, answer, by), judge, role]));
}

/** People's verdicts on some questions, and the labels of the model `robot` on others. */
export const judgmentsOf = (judged: number[], labelled = NUMBERS) =>
  tsv(
    ['question', 'answer', 'label', 'judge', 'role'],
    ...rowsOf(judged, 'y', '', 'verdict'),
    ...rowsOf(labelled, 'f', 'robot', 'model'),
  );
