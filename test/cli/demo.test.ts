import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { LABELS, QUESTION_TYPES } from '../../src/evaluation/model.js';
import { readCampaignFile } from '../../src/formats/campaign-file.js';
import { diskFolder, fileSource } from '../../src/formats/disk.js';
import { readJudgments } from '../../src/kinds/qa/read-judgments.js';
import { readQuestions } from '../../src/formats/questions.js';
import { palmares } from '../support/cli.js';

const DEMO = fileURLToPath(new URL('../../campaigns/equer-demo', import.meta.url));
const STRONGEST_FIRST = ['lutece-1', 'armorique-1', 'occitanie-1'];

const { campaign, problems: campaignProblems } = await readCampaignFile(diskFolder(DEMO));
const tasks = campaign?.tasks ?? [];

async function json(...args) {
  const { code, stdout, stderr } = await palmares([...args, '--json'], { cwd: DEMO });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return JSON.parse(stdout);
}

async function problemsOf(run, task) {
  const { problems } = await json('check', run, '--questions', task.questions, '--corpus', task.corpus);
  return problems;
}

test('the general task is closed, and the medical task is open on any date', () => {
  expect(campaignProblems).toEqual([]);
  expect(tasks.map(({ id, schedule }) => [id, schedule.questions, schedule.deadline])).toEqual([
    ['general', new Date('2025-02-03T08:00Z'), new Date('2025-02-10T22:59Z')],
    ['medical', new Date('2025-02-03T08:00Z'), null],
  ]);
});

test('the sample run fits the medical task, without a warning', async () => {
  const medical = tasks.find(({ id }) => id === 'medical');
  expect(await problemsOf('sample-run.tsv', medical)).toEqual([]);
});

describe.each(['general', 'medical'])('the %s task', (id) => {
  const task = tasks.find((candidate) => candidate.id === id);

  test('has runs that pass the check against its corpus', async () => {
    expect(task.runs.map(({ name }) => name)).toEqual(expect.arrayContaining(STRONGEST_FIRST));
    for (const { file } of task.runs) {
      expect((await problemsOf(file, task)).filter(({ severity }) => severity === 'error')).toEqual([]);
    }
  });

  test('uses every question type and every label', async () => {
    const { questions, problems } = await readQuestions(fileSource(join(DEMO, task.questions)));
    const judged = await readJudgments(fileSource(join(DEMO, task.judgments)), null);
    expect([...problems, ...judged.problems]).toEqual([]);
    expect(new Set(questions.map(({ type }) => type))).toEqual(new Set(QUESTION_TYPES));
    expect(questions.filter(({ answers }) => answers.length === 0)).toEqual([]);
    expect(new Set(judged.judgments.map(({ label }) => label))).toEqual(new Set(LABELS));
  });

  test('ranks the teams in one order, with ranges left to close', async () => {
    const files = task.runs.map(({ file }) => file);
    const { scores } = await json('score', ...files, '--questions', task.questions, '--judgments', task.judgments);
    const ranked = (unit, measure) =>
      STRONGEST_FIRST.map((run) =>
        scores.find((s) => s.run === run && s.unit === unit && s.measure === measure && s.subset === 'all'),
      );

    for (const unit of ['answer', 'passage']) {
      for (const measure of ['mrr', 'niap']) {
        const [first, second, third] = ranked(unit, measure);
        for (const bound of ['value', 'upper']) {
          expect(first[bound]).toBeGreaterThan(second[bound]);
          expect(second[bound]).toBeGreaterThan(third[bound]);
        }
      }
      for (const { value, upper } of ranked(unit, 'mrr')) expect(upper).toBeGreaterThan(value);
    }
  });
});
