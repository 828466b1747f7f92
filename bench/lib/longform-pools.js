import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { groupBy } from '../../dist/src/evaluation/collections.js';
import { seeded } from './random.js';

const REALSUMM = fileURLToPath(new URL('../../../shared/data/realsumm', import.meta.url));
const linesOf = (...path) =>
  readFileSync(join(REALSUMM, ...path), 'utf8')
    .trim()
    .split('\n');
const recordsOf = (...path) => linesOf(...path).map((line) => JSON.parse(line));
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A campaign with no judgment loaded. `runs` has each one's responses by name, and `labelOf(run, nugget)` is the truth. */
function poolOf(id, { questions, nuggets, runs, labelOf }) {
  const nuggetsOf = groupBy(nuggets, ({ question }) => question);
  const keyOf = (question, answer, place) => JSON.stringify([question, answer.replace(/\s+/g, ' ').trim(), place]);
  const responses = Object.entries(runs).flatMap(([run, all]) => all.map((response) => ({ ...response, run })));
  const decisions = responses.flatMap(({ run, question, answer }) =>
    nuggetsOf.get(question).map((nugget, place) => [keyOf(question, answer, place), labelOf(run, nugget)]),
  );
  const truths = new Map(decisions);
  const task = {
    id: 'main',
    kind: 'longform',
    questions: 'questions.jsonl',
    nuggets: 'nuggets.jsonl',
    // Without dates the task is a draft, which no judge sees.
    schedule: { questions: '2025-02-03 09:00', deadline: '2025-02-10 23:59' },
    runs: Object.keys(runs).map((run, n) => ({ team: `team-${n + 1}`, file: `${run}.jsonl` })),
  };
  return {
    id,
    files: {
      ...Object.fromEntries(Object.entries(runs).map(([run, all]) => [`${run}.jsonl`, jsonLines(all)])),
      'questions.jsonl': jsonLines(questions),
      'nuggets.jsonl': jsonLines(nuggets),
      'campaign.yaml': JSON.stringify({ format: 1, id, language: 'en', tasks: [task] }),
    },
    truthOf: (question, { answer, place }) => truths.get(keyOf(question, answer, place)),
    stats: {
      responses: responses.length,
      decisionsRunByRun: decisions.length,
      items: truths.size,
      givenNuggets: [...truths.values()].filter((label) => label !== 'none').length,
    },
  };
}

/** The first questions of realsumm, or null without the data. The truth is its workers' majority, and a tie is absent. */
export function realsummPool({ questions: count = Infinity }) {
  if (!existsSync(REALSUMM)) return null;
  const questions = recordsOf('questions.jsonl').slice(0, count);
  const isKept = ({ question }) => questions.some(({ id }) => id === question);
  const files = readdirSync(join(REALSUMM, 'runs'));
  const runs = Object.fromEntries(files.map((file) => [parse(file).name, recordsOf('runs', file).filter(isKept)]));
  const judgments = linesOf('judgments.tsv').map((line) => line.split('\t'));
  const votes = groupBy(judgments, ([question, run, nugget]) => `${question} ${run} ${nugget}`);
  function labelOf(run, { question, nugget }) {
    const labels = votes.get(`${question} ${run} ${nugget}`).map((cells) => cells[4]);
    return labels.filter((label) => label === 'full').length > labels.length / 2 ? 'full' : 'none';
  }
  return poolOf('realsumm', { questions, nuggets: recordsOf('nuggets.jsonl').filter(isKept), runs, labelOf });
}

const WORDS = `river bank flood water spring rain valley bridge village harvest engineers measured the of and a in was
  built after before during century channel sediment northern council winter level rose fell slowly reservoir`.split(
  /\s+/,
);

/** Answers of 400 words beside 30 nuggets, of which a fifth are given and a tenth partly. */
export function longAnswersPool({ questions: count, runs: runCount }) {
  const random = seeded(1);
  const range = (length) => Array.from({ length }, (_, n) => n + 1);
  const words = (length) => range(length).map(() => random.pick(WORDS));
  const sentence = (length) => `The ${words(length - 1).join(' ')}.`;
  const questions = range(count).map((n) => ({ id: `Q${n}`, text: sentence(14) }));
  const nuggets = questions.flatMap(({ id }) =>
    range(30).map((n) => ({ question: id, nugget: `n${n}`, text: sentence(6 + (n % 9)) })),
  );
  const answerTo = ({ id }) => ({
    question: id,
    answer: range(20)
      .map(() => sentence(20))
      .join(' '),
  });
  const runs = Object.fromEntries(range(runCount).map((n) => [`run-${n}`, questions.map(answerTo)]));
  function labelOf() {
    const draw = random.next();
    return draw < 0.2 ? 'full' : draw < 0.3 ? 'partial' : 'none';
  }
  return poolOf('long-answers', { questions, nuggets, runs, labelOf });
}
