import { describe, expect, test } from '@jest/globals';
import { readJudgments } from '../../../src/kinds/qa/read-judgments.js';
import { NATIVE_FORMS, writeQuestions, writeRun } from '../../../src/formats/native.js';
import { patternMatcher, readPatterns, writePatterns } from '../../../src/formats/patterns.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { readWholeRun } from '../../../src/kinds/qa/read-whole-run.js';
import { jsonLines } from '../../support/campaign.js';
import { QUESTION_FILES, RUN_FILES, SQUAD_FILE } from '../../support/field-files.js';

const file = (text: string) => bufferSource('file', text);
const places = ({ problems }) => problems.map(({ code, line }) => `${code}:${line}`);
const lineOf = (text: string, part: string) => text.slice(0, text.indexOf(part)).split('\n').length;

describe('questions', () => {
  test.each(QUESTION_FILES)(
    '%s give what the native file gives, and are written back',
    async (_, text, records, warnings) => {
      const { questions } = await readQuestions(file(jsonLines(...records)));
      const read = await readQuestions(file(text), 'fr');
      expect(read.problems.map(({ code }) => code)).toEqual(warnings);
      expect(read.questions).toEqual(questions);
      for (const form of NATIVE_FORMS) {
        expect(await readQuestions(file(writeQuestions(questions, form)))).toEqual({ questions, problems: [] });
      }
    },
  );

  const series = (doctype: string) =>
    `<!DOCTYPE t [${doctype}]>\n<t><target text="T"><q id="1" type="LIST">&a;</q></target></t>`;
  test.each([
    ['a cut topic', '<top><num>1<desc>One?</top>\n<top><num>2<desc>Tw', 'broken-markup:2'],
    ['a topic left open', '<top><num>1<desc>One?\n<top><num>2<desc>Two?</top>', 'broken-markup:1'],
    ['a topic never opened', '<top><num>1<desc>One?</top>\n<num>2<desc>Two?</top>', 'broken-markup:2'],
    ['a bare < in a topic', '<top><num>1<desc>\nIs a<b or not?\n</top>', 'broken-markup:2'],
    ['a cut series', '<t><target text="T">\n<q id="1" type="LIST">One</q></target>', 'broken-markup:2'],
    [
      'a series without a target',
      '<t>\n<target id="1"><q id="1" type="LIST">One</q></target></t>',
      'unexpected-structure:2',
    ],
    ['a declared entity', series('<!ENTITY b "ha"><!ENTITY a "&b;&b;">'), 'broken-markup:2'],
    ['an outside entity', series('<!ENTITY a SYSTEM "other.xml">'), 'broken-markup:2'],
    ['cut SQuAD', '{"data": [\n{"paragraphs": [', 'invalid-json:2'],
    ['SQuAD without qas', '{"data": [{"paragraphs": [\n{"context": "x"}]}]}', 'unexpected-structure:2'],
    ['a repeated SQuAD id', SQUAD_FILE.replace('"Q2"', '"Q1"'), `duplicate-id:${lineOf(SQUAD_FILE, '"Q2"') - 1}`],
    [
      'QALD in another language',
      '<dataset><question id="1"><string lang="de">Wer?</string></question></dataset>',
      'language-not-in-file:null',
    ],
  ])('%s is refused', async (_, text, place) => {
    const { problems } = await readQuestions(file(text));
    expect(places({ problems: problems.filter(({ severity }) => severity === 'error') })).toEqual([place]);
  });
});

describe('runs', () => {
  test('a ranked TREC run keeps its ranks, scores and NIL', async () => {
    const { responses, problems } = await readWholeRun(file(RUN_FILES.ranked[0]), null);
    expect(problems).toEqual([]);
    expect(writeRun(responses, 'tsv').split('\n')).toEqual([
      'question\trank\tdocument\tanswer\tscore',
      'Q1\t2\tD1\tthe Loire\t0.9',
      'Q1\t1\tD1\tSeine\t0.1',
      'Q2\t1\tD3\ta writer\t0.001',
      'Q3\t1\tNIL\t\t0',
      'Q4\t1\tD2\t100 000 people\t-4',
      '',
    ]);
  });

  test.each([
    ['two runs in a file', '1 a D1 x\n2 a D1 y\n1 b D1 z', 'mixed-run-tags:3'],
    ['an answer on two lines', '1 a D1 x\n2 a D1 y\nrest', 'invalid-trec-line:3'],
    ['a run of documents', '1 Q0 D1 1 0.5 a\n1 Q0 D2 2 0.4 a', 'documents-without-answers:1'],
    ['ranks without Q0', '1 a D1 1 0.5 x\n1 a D2 2 0.4 y', 'ambiguous-trec-lines:1'],
    ['a repeated key', '{"a": "x",\n"a": "y"}', 'repeated-prediction:2'],
    ['a table without its header', 'Q1\t1\tD1\tLoire\nQ2\t1\tD1\tSeine', expect.stringMatching(/column|header/)],
  ])('%s is refused', async (_, text, place) => {
    const read = await readWholeRun(file(text), null);
    expect(read.responses).toEqual([]);
    expect(places(read)).toContainEqual(place);
  });

  test('a text must name one question, and a list is whole only for a list question', async () => {
    const { questions } = await readQuestions(file('id,type,text\na,factual,Who?\nb,factual,Who?\nc,list,Which?'));
    const read = (...lines: object[]) => readWholeRun(file(jsonLines(...lines)), questions);
    const refused = await read({ question: 'who', prediction: 'x' }, { question: 'Why?', prediction: 'x' });
    expect(places(refused)).toEqual(['ambiguous-question-text:1', 'unknown-question-text:2']);
    const taken = await read(
      { question: 'who', id: 'b', prediction: ['x', 'y'] },
      { question: 'Which?', prediction: ['x', 'y'] },
    );
    expect(taken.responses.map(({ question, rank, answer }) => question + rank + answer)).toEqual([
      'b1x',
      'c1x',
      'c2y',
    ]);
    expect(places(taken)).toEqual(['first-prediction-taken:1']);
  });
});

describe('TREC judgments', () => {
  test.each([
    ['1 D1 1 3 rivers\n1 D2 -1 b\n2 D1 2 c\n2 D1 3 d', []],
    ['1 run D1 1 3 rivers\n1 run D2 -1 b\n2 run D1 2 c\n2 run D1 3 d', []],
    ['1 run D1 1 1 3 rivers\n1 run D2 -1 0 b\n2 run D1 2 0 c\n2 run D1 3 0 d', []],
  ])('%j', async (text, warnings) => {
    const read = await readJudgments(file(text), null);
    expect(places(read)).toEqual(warnings);
    expect(
      read.judgments.map(({ item, label, role }) => [item.question, item.document, item.answer, label, role]),
    ).toEqual([
      ['1', 'D1', '3 rivers', 'correct', 'verdict'],
      ['1', 'D2', 'b', 'incorrect', 'verdict'],
      ['2', 'D1', 'c', 'unsupported', 'verdict'],
      ['2', 'D1', 'd', 'inexact', 'verdict'],
    ]);
  });

  test.each([
    ['1 0 184 1\n1 0 29 0', 'documents-without-answers:1'],
    ['1 D1 1 a\n1 D2 7 b', 'unknown-trec-judgment:2'],
    ['1 run 2 1 a\n2 run 3 1 b', 'ambiguous-trec-lines:1'],
  ])('%j is refused', async (text, place) => expect(places(await readJudgments(file(text), null))).toEqual([place]));
});

describe('patterns', () => {
  test('documents are told from the expression, and what RE2 cannot take is reported by line', async () => {
    const text =
      '1.1 Limp Bizkit NYT19990723.0258 AP880212-0001 \r\n1.2\t"a|b"\tD1 D2\n2 drug RWJ-270201\n3 (?<=a)b\n4 (a)\\1\n5 (abcdefghijklmnopqrstuvwxyz){999}\n';
    const read = await readPatterns(file(text));
    expect(read.patterns.slice(0, 3)).toEqual([
      { question: '1.1', pattern: 'Limp Bizkit', documents: ['NYT19990723.0258', 'AP880212-0001'] },
      { question: '1.2', pattern: '"a|b"', documents: ['D1', 'D2'] },
      { question: '2', pattern: 'drug RWJ-270201', documents: [] },
    ]);
    expect(places(read)).toEqual(['unusable-pattern:4', 'unusable-pattern:5', 'pattern-too-large:6']);
    for (const form of NATIVE_FORMS) {
      expect((await readPatterns(file(writePatterns(read.patterns, form)))).patterns).toEqual(read.patterns);
    }
  });

  test('a pattern is found anywhere, in any case unless told, and never backtracks', () => {
    expect(patternMatcher('Central\\s+American?')('in central  America')).toBe(true);
    expect(patternMatcher('Central', { caseSensitive: true })('central')).toBe(false);
    expect(patternMatcher('(a')('(a')).toBe(false);
    expect(patternMatcher('^(a+)+$')(`${'a'.repeat(5000)}!`)).toBe(false);
  });
});
