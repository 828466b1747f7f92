import { describe, expect, test } from '@jest/globals';
import { readCorpus } from '../../../src/formats/corpus.js';
import { readJudgments } from '../../../src/kinds/qa/read-judgments.js';
import type { Problem } from '../../../src/formats/problem.js';
import { readQuestions } from '../../../src/formats/questions.js';
import { bufferSource } from '../../../src/formats/source.js';
import { jsonLines, places, question, setup, tsv } from './helpers.js';

describe('questions', () => {
  const read = (text: string) => readQuestions(bufferSource('q', text));

  test('have every column, and keep the others as tags', async () => {
    const text = [
      'id,type,text,Expected count,answers,rewording_of,withdrawn,Thème',
      '007,List,Qui ?,3.0,a | b,,false,arts',
      '7,factual,Où ?,,"[""x|y"", 1.50]",007,ambiguë,',
    ];
    expect(await read(text.join('\n'))).toEqual({
      problems: [],
      questions: [
        question('007', 'list', { text: 'Qui ?', expectedCount: 3, answers: ['a', 'b'], tags: { Thème: 'arts' } }),
        question('7', 'factual', { text: 'Où ?', answers: ['x|y', '1.50'], rewordingOf: '007', withdrawn: 'ambiguë' }),
      ],
    });
  });

  test('report every problem', async () => {
    const { problems } = await read(
      tsv(
        'id|type|text|expected_count|answers|rewording_of',
        'a|riddle|?',
        'a|list|?',
        'b|list||2147483648',
        `${'c'.repeat(201)}|list|?`,
        "d|factual|?|2|['x']",
        'e|factual|?|||nowhere',
        'f|factual|?|||g',
        'g|factual|?|||f',
        'h|factual|?||["\\u0000"]',
      ),
    );
    expect(places(problems)).toEqual([
      '2 invalid-choice',
      '3 duplicate-id',
      '4 missing-value',
      '4 invalid-count',
      '5 invalid-id',
      '6 unused-count',
      '6 printed-answers',
      '7 invalid-rewording',
      '9 invalid-rewording',
      '10 invalid-character',
    ]);
  });

  test.each([
    ['', ['- no-questions']],
    ['id,text\n1,?', ['1 missing-column']],
  ])('are refused as a whole: %j', async (text, expected) => {
    expect(places((await read(text)).problems)).toEqual(expected);
  });
});

describe('a corpus', () => {
  async function read(text: string) {
    const problems: Problem[] = [];
    const documents = [];
    for await (const one of readCorpus(bufferSource('c', text), (found) => problems.push(found))) documents.push(one);
    return { documents, problems };
  }

  test('yields its sound documents and reports the rest', async () => {
    const { documents, problems } = await read(
      jsonLines(
        { id: 'D1', title: 'Loire', text: 'Un fleuve.', year: 1994 },
        { id: 2, text: '' },
        { id: 'D1', text: 'Encore.' },
        { id: 'D3' },
        { id: 'NIL', text: 'x' },
        { id: 'D4', text: 'x', meta: { note: ['\0'] } },
      ),
    );
    expect(documents).toEqual([
      { id: 'D1', title: 'Loire', text: 'Un fleuve.', extra: { year: 1994 }, line: 1 },
      { id: '2', title: null, text: '', extra: {}, line: 2 },
    ]);
    expect(places(problems)).toEqual(['3 duplicate-id', '4 missing-value', '5 reserved-id', '6 invalid-character']);
    expect(problems[0].message.en).toContain('line 1');
  });

  test.each([
    ['\n', ['- empty-corpus']],
    ['D1 Un fleuve.\n', ['- unknown-corpus-format']],
  ])('is refused as a whole: %j', async (text, expected) => {
    expect(places((await read(text)).problems)).toEqual(expected);
  });
});

describe('judgments', () => {
  const questions = [question('F', 'factual'), question('Y', 'yesno')];
  const header = 'question|unit|document|answer|passage|label|judge|role|class';
  const read = (text: string, task = setup(true)) => readJudgments(bufferSource('j', text), { setup: task, questions });

  test('keep only the parts that identify each item', async () => {
    const { judgments, problems } = await read(
      tsv(header, 'F||D|a|p|Inexact|j1||c', 'F|passage|D|a|p|correct|j2', 'Y||D|oui|p|unsupported|j3|adjudicator'),
    );
    expect(problems).toEqual([]);
    expect(judgments.map(({ item, ...j }) => [...Object.values(item), j.judge, j.role, j.label, j.class])).toEqual([
      ['F', 'answer', 'D', 'a', null, 'j1', 'judge', 'inexact', 'c'],
      ['F', 'passage', 'D', null, 'p', 'j2', 'judge', 'correct', null],
      ['Y', 'answer', 'D', 'oui', 'p', 'j3', 'adjudicator', 'unsupported', null],
    ]);
  });

  test('draw a warning when there are none', async () => {
    expect(places((await read('')).problems)).toEqual(['- no-judgments']);
  });

  test('are verdicts when no judge is named', async () => {
    const { judgments, problems } = await read(tsv('question|answer|label', 'F|a|correct'), setup(false));
    expect([judgments, problems]).toMatchObject([[{ role: 'verdict', judge: null }], []]);
  });

  test('of a unit that the task does not judge are left out, with a warning', async () => {
    const result = await read(tsv(header, 'F|passage|D||p|correct|j1'), setup(true, { units: ['answer'] }));
    expect([result.judgments, places(result.problems)]).toEqual([[], ['2 unused-unit']]);
  });

  test('report every problem', async () => {
    const { problems } = await read(
      tsv(
        header,
        'X||D|a||correct|j',
        'F|passage|D||p|inexact|j',
        'F|||a||good|j',
        'Y|passage|D||p|correct|j',
        'Y||D|peut-être|p|correct|j',
        'F||NIL|||correct|j',
        'F||D|a||correct|j',
        'F||D|b||correct',
      ),
    );
    expect(places(problems)).toEqual([
      '2 unknown-question',
      '3 label-not-for-unit',
      '4 missing-value',
      '4 invalid-choice',
      '5 yesno-unit',
      '6 invalid-yesno',
      '7 label-on-nil',
      '9 label-without-judge',
    ]);
  });
});
