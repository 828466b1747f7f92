import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { textKey } from '../../dist/src/evaluation/keys.js';

const FOLDER = fileURLToPath(new URL('../../../shared/data/nq301/campaign', import.meta.url));
const read = (...path) => readFileSync(join(FOLDER, ...path), 'utf8');
const records = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/**
 * The runs of nq301 with no judgment loaded, or null without the data. The truth is the set's own verdict, and
 * "incorrect" for an item that has none: without documents, every label costs the same one key.
 */
export function nq301Pool() {
  if (!existsSync(FOLDER)) return null;
  const keyOf = (question, answer) => `${question} ${textKey(answer)}`;
  const verdicts = new Map();
  for (const { question, answer, label, role } of records(read('judgments.jsonl'))) {
    // The set has an adjudicator's label wherever its two judges did not agree.
    if (role === 'adjudicator' || !verdicts.has(keyOf(question, answer))) verdicts.set(keyOf(question, answer), label);
  }
  const names = readdirSync(join(FOLDER, 'runs'));
  const runs = Object.fromEntries(names.map((file) => [file, read('runs', file)]));
  const responses = Object.values(runs).flatMap(records);
  const items = new Set(responses.map(({ question, answer }) => keyOf(question, answer)));
  const truthOf = (question, { answer }) => ({ label: verdicts.get(keyOf(question, answer)) ?? 'incorrect' });
  const task = {
    id: 'main',
    questions: 'questions.jsonl',
    // Without dates the task is a draft, which no judge sees.
    schedule: { questions: '2025-02-03 09:00', deadline: '2025-02-10 23:59' },
    runs: names.map((file, n) => ({ team: `team-${n + 1}`, file })),
  };
  const campaign = JSON.stringify({ format: 1, id: 'nq301', language: 'en', tasks: [task] });
  return {
    id: 'nq301',
    files: { ...runs, 'questions.jsonl': read('questions.jsonl'), 'campaign.yaml': campaign },
    truthOf,
    stats: {
      responses: responses.length,
      wrongResponses: responses.filter((response) => truthOf(response.question, response).label === 'incorrect').length,
      decisionsRunByRun: responses.length,
      items: items.size,
      withoutVerdict: [...items].filter((key) => !verdicts.has(key)).length,
    },
  };
}
