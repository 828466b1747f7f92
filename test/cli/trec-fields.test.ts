import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { palmares } from '../support/cli.js';
import { describeWithTrecEval, trecEval } from '../support/trec-eval.js';
import { folderWith } from '../unit/formats/helpers.js';

const cwd = folderWith({
  qrels: '#1 0 a 1\n2 0 old\u00a0town 1\n2 0 old 0\n',
  run: '#1 Q0 a 1 1 x\n2 Q0 old 1 2 x\n2 Q0 old\u00a0town 2 1 x\n',
  remarks: '#\n# 2 Q0 gone 1 9 x\n#topic iteration document rank score tag\n#1 Q0 a 1 1 x\n#end\n',
  'remarked-qrels': '# judged in 2004\n#topic iteration document grade\n#1 round-2 a 1\n2 0 old 1\n',
  'cut-short': '#1 Q0 a 1\n2 Q0 old 1 2 x\n',
  answers: '#1 tag old\u00a0town La Loire\n#2 tag D2 Paris\n',
  questions: 'id\ttype\ttext\texpected_count\n1\tlist\tWhich countries?\t2\n',
  listed: '1 tag D1 USA\n1 tag D2 United States\n',
  'listed-judged': '1 tag D1 1 1 USA\n1 tag D2 1 0 United States\n',
});
const score = async (run: string, qrels = 'qrels') =>
  JSON.parse((await palmares(['score', run, '--qrels', qrels, '--json'], { cwd })).stdout);

test('a topic may start with #, and a no-break space is part of its field', async () => {
  const { scores, problems } = await score('run');
  expect([scores[0], problems]).toMatchObject([{ measure: 'map', value: (1 + 1 / 2) / 2, questions: 2 }, []]);
});

test('comments are skipped, in a run and in qrels', async () => {
  const { scores, problems } = await score('remarks', 'remarked-qrels');
  expect(scores[0]).toMatchObject({ measure: 'map', value: 1 / 2, questions: 2 });
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
});

test('a broken line of a topic that starts with # is not taken for a comment', async () => {
  expect((await score('cut-short')).problems).toMatchObject([{ line: 1, code: 'invalid-ranking-line' }]);
});

test('TREC QA runs are split in the same way', async () => {
  const { stdout } = await palmares(['convert', 'answers', '--as', 'run'], { cwd });
  expect(JSON.parse(stdout.split('\n')[0])).toMatchObject({ question: '#1', document: 'old town', answer: 'La Loire' });
});

test('a correct list item that is not marked distinct is pending, and does not count twice', async () => {
  const files = ['listed', '--questions', 'questions', '--judgments', 'listed-judged'];
  const { scores, problems } = JSON.parse((await palmares(['score', ...files, '--json'], { cwd })).stdout);
  expect(scores.find(({ measure }) => measure === 'niap')).toMatchObject({ value: 0.5, upper: 1 });
  expect(problems).toContainEqual(expect.objectContaining({ line: 2, code: 'repeats-to-place' }));
});

describeWithTrecEval()('trec_eval', () => {
  test('gives the same mean, and refuses the broken line', () => {
    expect(trecEval(join(cwd, 'qrels'), join(cwd, 'run'), ['map'])).toEqual([0.75]);
    expect(() => trecEval(join(cwd, 'qrels'), join(cwd, 'cut-short'), ['map'])).toThrow('Malformed line 1');
  });
});
