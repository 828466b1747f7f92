// The nine probes on masked models, through the task's Python starter, on a server of its own.
// Usage: node bench/systems/masked.js [PYTHON [MODEL...]], where PYTHON has torch and transformers.
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { writeQuestions } from '../../dist/src/formats/native.js';
import { bufferSource } from '../../dist/src/formats/source.js';
import { probes } from '../../dist/src/kinds/probes/index.js';
import { applyCampaign, enrol, seconds, withServer } from '../lib/harness.js';

const MODELS = ['google-bert/bert-base-cased', 'FacebookAI/roberta-base', 'google-t5/t5-small'];
const CAMPAIGN = '/api/campaigns/masked';

const tableOf = async (name) => bufferSource(name, await readFile(new URL(`probes/${name}`, import.meta.url)));

async function campaignFor(models) {
  const tables = [await tableOf('triples.tsv'), await tableOf('templates.tsv')];
  const { questions } = await probes.questionTables.apply([], tables);
  const sentences = new Set(questions.map(({ text }) => text));
  console.log(`${questions.length} questions, with ${sentences.size} different sentences`);
  const task = {
    id: 'main',
    kind: 'probes',
    questions: 'questions.jsonl',
    runs_per_team: models.length,
    schedule: { questions: '2020-01-01 09:00' },
  };
  return {
    'campaign.yaml': JSON.stringify({ format: 1, id: 'masked', tasks: [task] }),
    'questions.jsonl': writeQuestions(questions, 'jsonl'),
  };
}

/** As a team does: it downloads the script, and runs it once for each model. */
async function submitRuns(server, python, models) {
  const team = await enrol(server, 'masked', 'team', 'participant');
  const { token } = await team.call('POST', '/api/account/tokens', { name: 'bench' });
  const address = `${server.url}${CAMPAIGN}/tasks/main/starter/file?variant=masked`;
  const script = await fetch(address, { headers: { authorization: `Bearer ${token}` } });
  await writeFile(join(server.folder, 'masked.py'), await script.text());
  for (const model of models) {
    const env = { ...process.env, PALMARES_URL: server.url, PALMARES_TOKEN: token, MASKED_MODEL: model };
    const command = ['masked.py', '--name', model.split('/').at(-1)];
    const time = await seconds(() => promisify(execFile)(python, command, { cwd: server.folder, env }));
    console.log(`${model}: ${time.toFixed(0)} s`);
  }
}

async function printScores({ admin }) {
  const [{ runs }] = (await admin.call('GET', `${CAMPAIGN}/results`)).tasks;
  const { tables, kindTables } = await admin.call('GET', `${CAMPAIGN}/results/statistics?task=main`);
  const shown = (value) => value?.toFixed(2) ?? 'none';
  const cellOf = ({ id, scores }, measure) => {
    const { value } = scores.find((score) => score.measure === measure && score.subset === 'all');
    const interval = tables.find((table) => table.measure === measure)?.runs.find((run) => run.id === id)?.interval;
    return shown(value) + (interval ? ` (${interval.map(shown).join(' to ')})` : '');
  };
  const measures = runs[0].scores.filter(({ subset }) => subset === 'all').map(({ measure }) => measure);
  console.log(['measure', ...runs.map(({ name }) => name)].join(' | '));
  for (const measure of measures) console.log([measure, ...runs.map((run) => cellOf(run, measure))].join(' | '));

  console.log('probe | run | groups | denominators at 1, 3 and 5');
  for (const [probe, { run }, groups, ...figures] of kindTables.find(({ id }) => id === 'probes').rows) {
    const denominators = figures.filter((_, place) => place % 2 === 1).join(', ');
    console.log([probe.en, runs.find(({ id }) => id === run).name, groups, denominators].join(' | '));
  }
}

export function maskedProbes({ python = 'python3', models = MODELS } = {}) {
  return withServer(async (server) => {
    await applyCampaign(server, await campaignFor(models));
    await submitRuns(server, python, models);
    await printScores(server);
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [python, ...models] = process.argv.slice(2);
  await maskedProbes({ python, models: models.length > 0 ? models : undefined });
}
