import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { testWithAll } from '../support/only-with-all.js';
import { type SeenRequest, useStandInModel } from '../support/stand-in-model.js';

const model = useStandInModel();
const scratch = mkdtempSync(join(tmpdir(), 'palmares-methods-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const DEMO = 'campaigns/equer-demo/general';
const QUESTIONS = ['--questions', `${DEMO}/questions.tsv`, '--corpus', `${DEMO}/corpus.jsonl`];
const PREMISES = ['--kind', 'pairwise', '--questions', 'campaigns/stories-demo/premises.tsv'];

const fileOf = (system: string) => join(scratch, `${system}.jsonl`);
const linesOf = (system: string) =>
  readFileSync(fileOf(system), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function baseline(system: string, ...args: string[]) {
  const endpoint = ['--endpoint', model.url, '--model', 'small'];
  const env = { XDG_CACHE_HOME: join(scratch, system) };
  return palmares(['baseline', '--system', system, ...endpoint, '--out', fileOf(system), ...args], { env });
}

testWithAll('react stops at a cap, resumes, and writes a run that the check accepts', async () => {
  const step = ({ body }: SeenRequest) => body.messages.at(-1).content.startsWith('<question>');
  model.script = (request) => (step(request) ? 'Pensée : Voyons.\nAction : Search[GEN-001]' : 'Finish[la Loire]');
  const capped = await baseline('react', ...QUESTIONS, '--max-calls', '10');
  expect([capped.code, model.requests.length, existsSync(fileOf('react'))]).toEqual([1, 10, false]);
  expect(capped.stderr).toContain('cap on calls');

  expect((await baseline('react', ...QUESTIONS)).code).toBe(0);
  expect(new Set(model.requests.map(({ body }) => JSON.stringify(body))).size).toBe(model.requests.length);
  expect(linesOf('react')[0]).toMatchObject({ question: 'GF1', answer: 'la Loire', document: 'GEN-001' });
  expect((await palmares(['check', fileOf('react'), ...QUESTIONS])).code).toBe(0);
});

testWithAll('rag-token names what the endpoint lacks, and writes nothing', async () => {
  model.answers('Loire');
  const { code, stderr } = await baseline('rag-token', ...QUESTIONS);
  expect([code, existsSync(fileOf('rag-token'))]).toEqual([1, false]);
  expect(stderr).toMatch(/rag-token needs .*top_logprobs/);
});

testWithAll('with a model that cannot plan, re3 ends and says why, and rolling writes its stories', async () => {
  model.answers('The sea was calm.');
  await baseline('re3', ...PREMISES);
  expect(model.requests.length).toBeLessThan(20);
  expect(linesOf('re3').map(({ trace }) => JSON.stringify(trace).includes('No story: '))).toEqual([true, true, true]);

  expect((await baseline('rolling', ...PREMISES, '--set', 'points=1', '--set', 'passages=1')).code).toBe(0);
  expect(linesOf('rolling')[0].answer).toBe('The sea was calm.\n\nThe sea was calm.');
  expect((await palmares(['check', fileOf('rolling'), ...PREMISES])).code).toBe(0);
});
