import { mkdtemp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { jsonLines, tsv } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { writeFolder } from '../support/folders.js';
import { REALSUMM_SCORES, realsummScoresIn } from '../support/realsumm.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { readWorkbook } from '../support/workbook.js';

const QUESTIONS = tsv(['id', 'text'], ['7', 'Why?']);
const NUGGETS = tsv(
  ['question', 'nugget', 'text', 'importance'],
  ...['vital', 'vital', 'vital', 'okay', 'okay'].map((importance, at) => [7, `n${at + 1}`, `Fact ${at}`, importance]),
);
const SCORE = 'score run.jsonl --questions questions.tsv --nuggets nuggets.tsv --judgments judgments.tsv';
const CHECK = 'check run.jsonl --questions questions.tsv';

async function inFolder(files: Record<string, string>, line: string) {
  const cwd = await mkdtemp(join(process.env.TEST_FOLDER, 'longform-'));
  await writeFolder(cwd, { 'questions.tsv': QUESTIONS, 'nuggets.tsv': NUGGETS, ...files });
  const { code, stdout } = await palmares([...line.split(' '), '--kind', 'longform', '--json'], { cwd });
  const { scores = [], problems = [] } = JSON.parse(stdout);
  const rangesOf = (run = 'run') =>
    Object.fromEntries(
      scores
        .filter((one) => one.run === run && one.subset === 'all' && one.value !== null)
        .map(({ measure, value, upper }) => [measure, [value, upper].map((figure) => +figure.toFixed(4))]),
    );
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ line: at, code: name }) => [at, name]);
  return { code, cwd, scores, problems, errors, rangesOf };
}

const coverage = (...labels: (string | null)[]) =>
  tsv(
    ['question', 'run', 'nugget', 'label'],
    ...labels.flatMap((label, at) => (label ? [[7, 'run', `n${at + 1}`, label]] : [])),
  );
const LABELS = ['full', 'partial', 'none', 'full', 'none'];
/** Its spaces do not count in its length. */
const answerOf = (characters: number) => jsonLines({ question: '7', answer: 'abcde '.repeat(characters / 5) });

describe('the nugget measures', () => {
  test.each([
    [500, 0.339],
    [150, 0.3571],
  ])('give their known values on an answer of %i characters', async (characters, f3) => {
    const { rangesOf } = await inFolder(
      { 'run.jsonl': answerOf(characters), 'judgments.tsv': coverage(...LABELS) },
      SCORE,
    );
    expect(rangesOf()).toEqual({
      nuggets_vital_strict: [0.3333, 0.3333],
      nuggets_vital: [0.5, 0.5],
      nuggets_all_strict: [0.4, 0.4],
      nuggets_all: [0.5, 0.5],
      nugget_f3: [f3, f3],
      answer_words: [characters / 5, characters / 5],
    });
  });

  test('are a range while a nugget has no verdict', async () => {
    const judgments = coverage('full', 'partial', null, 'full', 'none');
    const { rangesOf } = await inFolder({ 'run.jsonl': answerOf(150), 'judgments.tsv': judgments }, SCORE);
    expect(rangesOf().nuggets_vital_strict).toEqual([0.3333, 0.6667]);
  });

  test('take recall from the weights, where there are some', async () => {
    const nuggets = tsv(['question', 'nugget', 'text', 'weight'], [7, 'n1', 'A', 0.25], [7, 'n2', 'B', 1]);
    const files = { 'run.jsonl': answerOf(200), 'nuggets.tsv': nuggets, 'judgments.tsv': coverage('full', 'partial') };
    // R = 0.2 and P = 0.5.
    expect((await inFolder(files, SCORE)).rangesOf().nugget_f3[0]).toBe(0.2128);
  });

  test('count 0 for no answer and for no vital nugget, and leave out a question without nuggets', async () => {
    const { scores, problems } = await inFolder(
      {
        'questions.tsv': tsv(['id', 'text'], ...['7', 'silent', 'minor', 'bare'].map((id) => [id, 'Why?'])),
        'nuggets.tsv': `${NUGGETS}silent\tn1\tA\tvital\nminor\tn1\tA\tokay\n`,
        'run.jsonl': answerOf(150) + jsonLines({ question: 'minor', answer: 'A' }, { question: 'bare', answer: 'A' }),
        'judgments.tsv': `${coverage(...LABELS)}minor\trun\tn1\tfull\n`,
      },
      SCORE,
    );
    const scoreOf = (name: string) => scores.find(({ measure }) => measure === name);
    expect(scoreOf('nuggets_vital')).toMatchObject({ value: expect.closeTo(0.5 / 3), questions: 3 });
    expect(scoreOf('nuggets_all')).toMatchObject({ value: expect.closeTo(1.5 / 3), questions: 3 });
    expect(problems.map(({ code }) => code)).toEqual(expect.arrayContaining(['no-vital-nugget', 'no-nuggets']));
  });

  test('equal nuggetizer’s, from its own files', async () => {
    const ASSIGNMENTS = ['support', 'partial_support', 'not_support'];
    const { cases } = JSON.parse(await readFile('test/cli/nuggetizer/cases.json', 'utf8'));
    for (const { importances, runs } of cases) {
      const topics = importances.split(' ').map((marks, at) => ({
        qid: `2024-${at}`,
        nuggets: [...marks].map((mark, n) => ({ text: `Fact ${n}`, importance: mark === 'V' ? 'vital' : 'okay' })),
      }));
      const assigned = runs.flatMap(({ marks }, run) =>
        topics.map(({ qid, nuggets }, at) => ({
          qid,
          run_id: `r${run}`,
          nuggets: nuggets.map((nugget, n) => ({ ...nugget, assignment: ASSIGNMENTS[marks.split(' ')[at][n]] })),
        })),
      );
      const runFile = (run: number) =>
        jsonLines(
          ...topics.map(({ qid }) => ({
            topic_id: qid,
            references: [],
            answer: [{ text: `By ${run}.`, citations: [] }],
          })),
        );
      const runFiles = Object.fromEntries(runs.map((_, run) => [`r${run}.jsonl`, runFile(run)]));
      const files = {
        ...runFiles,
        'topics.txt': tsv(...topics.map(({ qid }) => [qid, 'why, and how?'])),
        'nuggets.jsonl': jsonLines(...topics),
        'assigned.jsonl': jsonLines(...assigned),
      };
      const options = '--questions topics.txt --nuggets nuggets.jsonl --judgments assigned.jsonl';
      const { scores } = await inFolder(files, `score ${Object.keys(runFiles).join(' ')} ${options}`);
      runs.forEach(({ figures }, run) => {
        const valueOf = (name: string) => scores.find((one) => one.run === `r${run}` && one.measure === name).value;
        expect(['nuggets_vital_strict', 'nuggets_all_strict', 'nuggets_vital', 'nuggets_all'].map(valueOf)).toEqual(
          [figures.strict_vital_score, figures.strict_all_score, figures.vital_score, figures.all_score].map((figure) =>
            expect.closeTo(figure, 12),
          ),
        );
      });
    }
  });
});

describe('citations', () => {
  const CITED = [['a'], ['b'], ['c', 'a'], []];
  const sentences = (cite = (id: string): string | number => id) =>
    CITED.map((ids, at) => ({ text: `Sentence ${at + 1}.`, citations: ids.map(cite) }));
  const references = ['c', 'b', 'a'];
  const byIndex = sentences((id) => references.indexOf(id));
  const HEADER = ['question', 'run', 'sentence', 'document', 'label'];
  const FIRSTS = [
    [7, 'run', 1, 'a', 'full'],
    [7, 'run', 2, 'b', 'partial'],
    [7, 'run', 3, 'c', 'none'],
  ];
  const judgments = tsv(HEADER, ...FIRSTS, [7, 'run', 3, 'a', 'full']);
  const NATIVE = jsonLines({ question: '7', answer: sentences() });

  test.each([
    ['the native form', NATIVE],
    ['a table', tsv(['question', 'answer'], [7, JSON.stringify(sentences())])],
    ['TREC RAG 2024', jsonLines({ run_id: 'x', topic_id: '7', references, response_length: 8, answer: byIndex })],
    ['TREC RAG 2025, by index', jsonLines({ metadata: { narrative_id: 7 }, references, answer: byIndex })],
    ['TREC RAG 2025, by id', jsonLines({ metadata: { narrative_id: '7' }, references, answer: sentences() })],
    ['a report track', jsonLines({ metadata: { topic_id: '7' }, responses: sentences(), documents: { a: 'Text' } })],
  ])('give their known values from %s', async (_name, run) => {
    const { rangesOf } = await inFolder({ 'run.jsonl': run, 'judgments.tsv': judgments }, SCORE);
    expect(rangesOf()).toMatchObject({
      citation_precision: [0.5, 0.5],
      citation_recall: [0.375, 0.375],
      citation_precision_all: [0.6667, 0.6667],
      citation_recall_all: [0.5, 0.5],
    });
  });

  test('are measured on the first of each sentence if no other was judged', async () => {
    const { rangesOf } = await inFolder(
      { 'run.jsonl': NATIVE, 'judgments.tsv': tsv(HEADER, ...FIRSTS.slice(1)) },
      SCORE,
    );
    expect(rangesOf().citation_precision).toEqual([0.1667, 0.5]);
    expect(rangesOf()).not.toHaveProperty('citation_precision_all');
  });

  test('are judged once for the runs that share a sentence and its document', async () => {
    const other = jsonLines({ question: '7', answer: [{ text: 'sentence  2.', citations: ['b'] }] });
    const files = { 'run.jsonl': NATIVE, 'other.jsonl': other, 'judgments.tsv': judgments };
    const { rangesOf } = await inFolder(files, SCORE.replace('run.jsonl', 'run.jsonl other.jsonl'));
    expect(rangesOf('other').citation_precision).toEqual([0.5, 0.5]);
  });

  test('a run is checked line by line', async () => {
    const ids = ['1', '2', '3', '4', '5'];
    const answer = (text: string, citation: unknown) => [{ text, citations: [citation] }];
    const files = {
      'questions.tsv': tsv(['id', 'text'], ...ids.map((id) => [id, 'Why?'])),
      'corpus.jsonl': jsonLines({ id: 'a', text: 'A' }),
      'run.jsonl': jsonLines(
        { topic_id: '1', references: ['a'], answer: answer('word '.repeat(400), 0) },
        { topic_id: '2', references: ['a'], answer: answer('word '.repeat(401), 0) },
        { topic_id: '3', references: ['a'], answer: answer('Far.', 1) },
        { topic_id: '4', references: ['z'], answer: answer('Unknown.', 0) },
        { topic_id: '5', references: ['a'], answer: [{ citations: [0] }] },
        { topic_id: '1', references: ['a'], answer: answer('Again.', 0) },
      ),
    };
    const { code, errors } = await inFolder(files, `${CHECK} --corpus corpus.jsonl`);
    expect([code, errors]).toEqual([
      1,
      [
        [2, 'text-too-long'],
        [3, 'citation-out-of-range'],
        [4, 'citation-not-in-corpus'],
        [5, 'invalid-sentences'],
        [6, 'too-many-answers'],
      ],
    ]);
  });

  test('a judgment on what the run did not give is refused by its line', async () => {
    const table = tsv(
      ['question', 'run', 'nugget', 'sentence', 'document', 'label'],
      [7, 'run', 'n9', '', '', 'full'],
      [7, 'run', '', 5, 'a', 'full'],
      [7, 'run', '', 2, 'a', 'full'],
      [7, 'run', 'n1', 1, 'a', 'full'],
      [7, 'run', 'n1', '', '', 'correct'],
      [7, '', 'n1', '', '', 'full'],
    );
    expect((await inFolder({ 'run.jsonl': NATIVE, 'judgments.tsv': table }, SCORE)).errors).toEqual([
      [2, 'unknown-nugget'],
      [3, 'unknown-sentence'],
      [4, 'document-not-cited'],
      [5, 'nugget-or-sentence'],
      [6, 'invalid-choice'],
      [7, 'missing-value'],
    ]);
  });

  test('the workbook has a row for each item, with its verdict in the words of its scale', async () => {
    const { cwd } = await inFolder({ 'run.jsonl': NATIVE, 'judgments.tsv': judgments }, `${SCORE} --xlsx out.xlsx`);
    const rows = (await readWorkbook(await readFile(join(cwd, 'out.xlsx'))))['Judgments longform'];
    expect(rows).toHaveLength(5 + 4);
    expect(rows.find(({ Document }) => Document === 'b').Verdict).toBe('Partly supported');
  });
});

describeWithData('realsumm')('REALSumm', () => {
  test('gives its publishers’ scores', async () => {
    const runs = Object.keys(REALSUMM_SCORES).map((name) => `runs/${name}.jsonl`);
    const options = '--questions questions.jsonl --nuggets nuggets.jsonl --judgments judgments.tsv';
    const line = `score ${runs.join(' ')} --kind longform ${options} --judges 3 --resolve majority --json`;
    const { stdout } = await palmares(line.split(' '), { cwd: sharedData('realsumm') });
    expect(realsummScoresIn(JSON.parse(stdout).scores)).toEqual(REALSUMM_SCORES);
  });
});
