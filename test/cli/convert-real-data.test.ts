import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { Command } from 'commander';
import { registerInitCommand } from '../../src/cli/convert/commands.js';
import { registerConvertCommand } from '../../src/kinds/qa/cli/convert-command.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

let out: string;
beforeAll(async () => void (out = join(await mkdtemp(join(tmpdir(), 'palmares-real-')), 'out.jsonl')));
afterAll(() => rm(join(out, '..'), { recursive: true }));

/** The command, in this process: starting one for each of sixty files would take a minute. */
async function convert(path: string, ...flags: string[]) {
  const program = new Command();
  registerConvertCommand(program);
  registerInitCommand(program);
  const write = jest.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    await program.parseAsync(['convert', sharedData(path), '--out', out, '--json', ...flags], { from: 'user' });
    const records = (await readFile(out, 'utf8')).trim().split('\n');
    return { ...JSON.parse(String(write.mock.calls[0][0])), records: records.map((line) => JSON.parse(line)) };
  } finally {
    write.mockRestore();
  }
}

const questions = (factual: number, list = 0, definition = 0, yesno = 0) => ({
  questions: factual + list + definition + yesno,
  factual,
  list,
  definition,
  yesno,
});
const patterns = (lines: number, covered: number) => ({ patterns: lines, questions: covered });

/** By data set: a file with its flags, and the figures that come with the set. */
const COUNTS: Record<string, Record<string, object>> = {
  piaf: { 'piaf-v1.0.json': questions(3835), 'piaf-v1.0.json --as corpus': { documents: 761 } },
  'qald7-fr': {
    'qald-7-train-multilingual.json --language fr': questions(137, 50, 0, 28),
    'qald-7-test-multilingual.json --language fr': questions(24, 12, 0, 7),
    'qald-7-train-multilingual.xml': { questions: 215 },
    'qald-7-train-multilingual.xml --language fr': { questions: 209 },
  },
  cranfield: { 'cran.qry.xml': questions(225), 'cran.all.1400.xml': { documents: 1400 } },
  'trec-qa-topics': {
    trec8questions: questions(200),
    trec9questions: questions(693),
    trec10questions: questions(500),
    trec10questions_list: { questions: 25 },
    trec11questions: questions(500),
    trec11questions_list: { questions: 25 },
    trec12questions: questions(413, 37, 50),
    'trec13questions.xml': questions(230, 56, 65),
    'trec14questions.xml': questions(362, 93, 75),
    'trec15questions.xml': questions(403, 89, 75),
    'trec16questions.xml': questions(360, 85, 70),
    trec8patterns: patterns(338, 198),
    trec9patterns: patterns(2372, 682),
    trec10patterns: patterns(1227, 433),
    trec11patterns: patterns(530, 444),
    trec12patterns: patterns(467, 380),
    'trec12patterns+docs': patterns(467, 380),
    trec13patterns_factoid: patterns(224, 202),
    'trec13patterns+docs_factoid': patterns(225, 203),
    trec14patterns_factoid: patterns(352, 352),
    'trec14patterns+docs_factoid': patterns(353, 352),
    trec15patterns_factoid: patterns(392, 386),
    'trec15patterns+docs_factoid': patterns(392, 386),
    'trec16patterns+docs_factoid': patterns(290, 290),
  },
  'trec-qa-runs': {
    'questions/TREC-2006.xml': questions(403, 89, 75),
    'questions/QA2007_testset.xml': { factual: 307 },
    'patterns/factoid-docs.2006.txt': patterns(392, 386),
    'patterns/factoid-docs.2007.txt': patterns(290, 290),
    'team-a/2006.run': { responses: 8060, questions: 403 },
    'team-a/2007.run': { responses: 6126, questions: 307 },
    'team-a/2006-early.run': { responses: 403, questions: 403, nil: 80 },
    'team-b/2006.run': { responses: 8060, questions: 403 },
    'team-b/2007.run': { responses: 6140, questions: 307 },
  },
};

for (const [set, files] of Object.entries(COUNTS)) {
  describeWithData(set)(set, () => {
    test.each(Object.entries(files))('%s', async (line, expected) => {
      const [name, ...flags] = line.split(' ');
      const { counts, records } = await convert(`${set}/${name}`, ...flags);
      expect(counts).toMatchObject(expected);
      expect(records).toHaveLength(Object.values(counts)[0] as number);
    });
  });
}

describeWithData('trec-qa-topics')('TREC patterns', () => {
  test('the list patterns give one record a line', async () => {
    const names = (await readdir(sharedData('trec-qa-topics'))).filter((name) => /patter.*_list$/.test(name));
    expect(names).toHaveLength(6);
    for (const name of names) {
      const lines = (await readFile(sharedData(`trec-qa-topics/${name}`), 'utf8')).trim().split('\n');
      expect((await convert(`trec-qa-topics/${name}`)).counts.patterns).toBe(lines.length);
    }
  });

  test('the pattern broken over two lines is reported on both', async () => {
    const { problems } = await convert('trec-qa-topics/trec14patterns+docs_factoid');
    expect(problems).toMatchObject([336, 337].map((line) => ({ line, code: 'unusable-pattern' })));
  });
});

describeWithData('nq301')('predictions keyed by text', () => {
  test.each([
    ['NQ_DPR', 'dpr'],
    ['NQ301_text-davinci-003_fewshot-n64', 'text-davinci-003-fewshot-n64'],
  ])('%s gives the run that was reshaped from it', async (name, run) => {
    const { records } = await convert(
      `nq301/model_outputs/${name}.jsonl`,
      '--questions',
      sharedData('nq301/campaign/questions.jsonl'),
    );
    expect(records).toHaveLength(301);
    expect(records).toEqual((await convert(`nq301/campaign/runs/${run}.jsonl`)).records);
  });
});
