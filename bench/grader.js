// A real model grades a seeded part of nq301, and is compared with its people's verdicts.
// Usage: node bench/grader.js NQ301_CAMPAIGN_FOLDER --endpoint URL --model NAME [--questions 25] [--examples 0]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { textKey } from '../dist/src/evaluation/keys.js';
import { CLI } from './lib/harness.js';
import { seeded } from './lib/random.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    endpoint: { type: 'string' },
    model: { type: 'string' },
    questions: { type: 'string', default: '25' },
    examples: { type: 'string', default: '0' },
    seed: { type: 'string', default: '1' },
    yes: { type: 'boolean' },
  },
});
if (positionals.length !== 1 || !values.endpoint || !values.model) {
  console.error(
    'Usage: node bench/grader.js FOLDER --endpoint URL --model NAME [--questions N] [--examples N] [--yes]',
  );
  process.exit(2);
}

const [data] = positionals;
const recordsOf = (...path) =>
  readFileSync(join(data, ...path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const keyOf = ({ question, answer }) => `${question} ${textKey(answer)}`;

/** The set has an adjudicator's label wherever its two judges did not agree. */
const verdicts = new Map();
for (const row of recordsOf('judgments.jsonl')) {
  if (row.role === 'adjudicator' || !verdicts.has(keyOf(row))) verdicts.set(keyOf(row), row);
}

const random = seeded(Number(values.seed));
const order = recordsOf('questions.jsonl')
  .map(({ id }) => ({ id, place: random.next() }))
  .sort((a, b) => a.place - b.place)
  .map(({ id }) => id);
const drawn = new Set(order.slice(0, Number(values.questions)));

/** From the questions that are drawn last, right and wrong by turns. */
function examples(count) {
  const chosen = [];
  for (const id of order.slice(drawn.size).reverse()) {
    const label = chosen.length % 2 === 0 ? 'correct' : 'incorrect';
    const found = [...verdicts.values()].find((one) => one.question === id && one.label === label);
    if (found && chosen.length < count) chosen.push({ question: id, answer: found.answer, label });
  }
  return chosen;
}

function grade(folder) {
  function write(name, records) {
    writeFileSync(join(folder, name), records.map((record) => `${JSON.stringify(record)}\n`).join(''));
    return join(folder, name);
  }
  const isAsked = (response) => drawn.has(response.question) && verdicts.has(keyOf(response));
  const runs = readdirSync(join(data, 'runs')).flatMap((name) => {
    const responses = recordsOf('runs', name).filter(isAsked);
    return responses.length > 0 ? write(name, responses) : [];
  });
  const lessons = examples(Number(values.examples));
  const args = [
    ...runs,
    `--questions=${join(data, 'questions.jsonl')}`,
    `--endpoint=${values.endpoint}`,
    `--model=${values.model}`,
    '--concurrency=1',
    '--reply-tokens=100',
    '--json',
    ...(lessons.length > 0 ? [`--examples=${write('examples.jsonl', lessons)}`] : []),
    ...(values.yes ? ['--yes'] : []),
  ];
  const options = { encoding: 'utf8', maxBuffer: Infinity, stdio: ['inherit', 'pipe', 'inherit'] };
  return JSON.parse(spawnSync(process.execPath, [CLI, 'grade', ...args], options).stdout);
}

const folder = mkdtempSync(join(tmpdir(), 'palmares-grader-'));
const started = performance.now();
const { labels = [], labelled, unusable, cut, failed, prompt, usage, problems } = grade(folder);
rmSync(folder, { recursive: true });
if (labelled === undefined) {
  for (const { file, severity, message } of problems) if (severity === 'error') console.error(`${file}: ${message}`);
  process.exit(1);
}

const pairs = labels.map((row) => ({
  people: verdicts.get(keyOf(row)).label === 'correct',
  model: row.label === 'correct',
}));
const count = (test) => pairs.filter(test).length;
const share = (test) => count(test) / pairs.length;
const agreement = share(({ people, model }) => people === model);
const byPeople = share(({ people }) => people);
const byModel = share(({ model }) => model);
const byChance = byPeople * byModel + (1 - byPeople) * (1 - byModel);
const items = labelled + unusable + cut + failed;

console.log(
  `${values.model}, prompt ${prompt}: ${items} items of ${drawn.size} questions, ${values.examples} examples`,
);
console.table({
  labelled,
  'did not parse': unusable,
  cut,
  'no reply': failed,
  'share without a label': (1 - labelled / items).toFixed(3),
  'agreement, correct or not': agreement.toFixed(3),
  'Cohen’s kappa': ((agreement - byChance) / (1 - byChance)).toFixed(3),
  'correct for both': count(({ people, model }) => people && model),
  'correct for people alone': count(({ people, model }) => people && !model),
  'correct for the model alone': count(({ people, model }) => !people && model),
  'correct for neither': count(({ people, model }) => !people && !model),
  calls: usage.calls,
  'tokens in': usage.input_tokens,
  'tokens out': usage.output_tokens,
  seconds: ((performance.now() - started) / 1000).toFixed(0),
});
