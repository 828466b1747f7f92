import assert from 'node:assert/strict';
import fc from 'fast-check';
import { writeCampaignFile } from '../../dist/src/formats/campaign/write.js';
import { writeDocument, writeQuestions, writeRun } from '../../dist/src/formats/native.js';
import { writeJudgments } from '../../dist/src/kinds/qa/label-table.js';
import { bufferSource } from '../../dist/src/formats/source.js';
import { READERS } from './readers.js';

const PIECES = [...'aZé"\',;|\\#:[]{}<>=&*-😀 ', '""', '007', '1.0', 'null', 'true', 'sep=', '<DOC>', '2027-02-08'];
/** Readers trim, so no value that they give has space around it. */
const textOf = (pieces) =>
  fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 }).map((text) => text.trim() || 'x');
const name = textOf(PIECES);
const text = textOf([...PIECES, '\t', '\n']);
const optional = (arbitrary) => fc.option(arbitrary, { freq: 3 });
const one = fc.constant;
const record = (shape) => fc.record(shape, { noNullPrototype: true });
const some = (arbitrary, selector) => fc.uniqueArray(arbitrary, { minLength: 1, maxLength: 4, selector });
const form = fc.constantFrom('tsv', 'jsonl');
const count = fc.integer({ min: 1, max: 1000 });

const question = record({
  id: name,
  text,
  type: fc.constantFrom('factual', 'list', 'definition'),
  expectedCount: optional(count),
  answers: fc.uniqueArray(text, { maxLength: 3 }),
  rewordingOf: one(null),
  withdrawn: optional(text),
  tags: fc.dictionary(fc.constantFrom('domain', 'source_set'), text, { noNullPrototype: true }),
}).map((made) => ({ ...made, expectedCount: made.type === 'list' ? made.expectedCount : null }));

const score = optional(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0));
const place = { question: fc.constantFrom('1', '2'), rank: fc.integer({ min: 1, max: 5 }), score };
const response = fc.oneof(
  record({ ...place, nil: one(false), document: name, answer: text, passage: optional(text) }),
  record({ ...place, nil: one(true), document: one(null), answer: one(null), passage: one(null) }),
);

const judgment = record({
  item: record({ question: one('2'), unit: one('answer'), document: name, answer: text, passage: one(null) }),
  judge: name,
  role: fc.constantFrom('judge', 'adjudicator'),
  label: fc.constantFrom('correct', 'incorrect', 'inexact', 'unsupported'),
  class: optional(name),
  referred: fc.constantFrom(true, undefined),
  comment: fc.option(text, { nil: undefined }),
});

const extra = fc.dictionary(fc.constantFrom('year', 'source'), fc.oneof(text, count), { noNullPrototype: true });
const document = record({ id: name, title: optional(text), text, extra });

const slug = fc.stringMatching(/^[a-z0-9][a-z0-9._-]{0,5}$/);
const path = fc.constantFrom('q.tsv', 'été/a b.md', '007', 'null', '#1: *.tsv');
/** Half of them are around the hour that Paris lives twice. */
const instant = fc.oneof(
  fc.integer({ min: 0, max: 4e12 }),
  fc.nat(12).map((step) => Date.UTC(2027, 9, 30, 23, 15 * step)),
);
const perType = record({ factual: count, list: count, definition: count, yesno: count });
const task = record({
  id: slug,
  title: text,
  kind: one('qa'),
  ...Object.fromEntries(
    ['guidelines', 'corpus', 'licence', 'questions', 'providedDocuments', 'judgments'].map((key) => [
      key,
      optional(path),
    ]),
  ),
  rehearsal: fc.boolean(),
  targetMix: optional(perType),
  schedule: instant.map((time) => ({ corpus: null, questions: new Date(time), deadline: new Date(time + 3_600_000) })),
  rules: record({
    units: fc.subarray(['answer', 'passage'], { minLength: 1 }),
    runsPerTeam: count,
    maxAnswers: perType,
    maxPassage: count,
    passageCheck: fc.constantFrom('error', 'warn'),
    credit: fc.constantFrom(['correct'], ['correct', 'inexact']),
    judging: record({
      judges: count,
      specialists: fc.nat(1),
      specialistsFor: one('all'),
      resolve: fc.constantFrom('adjudicate', 'majority', 'any', 'all'),
      matching: fc.constantFrom('exact', 'loose'),
    }),
  }),
  runs: fc.uniqueArray(record({ team: name, name, file: path }), { maxLength: 2, selector: (run) => run.name }),
});
const campaign = record({
  id: slug,
  title: text,
  description: fc.oneof(one(''), text),
  language: fc.constantFrom('en', 'fr'),
  timezone: fc.constantFrom('UTC', 'UTC-12', 'Europe/Paris', 'Australia/Lord_Howe', 'Africa/Monrovia'),
  tasks: some(task, ({ id }) => id),
});

export function roundTripProperties(announce) {
  const roundTrip = (reader, records, write) => [
    `written ${reader}`,
    {
      property: fc.asyncProperty(records, form, async (written, chosenForm) => {
        const bytes = Buffer.from(write(written, chosenForm));
        announce(`written ${reader}`, bytes);
        const read = await READERS[reader](bufferSource('file', bytes));
        assert.deepEqual(
          read.problems.filter(({ severity }) => severity === 'error'),
          [],
        );
        // Readers may add to a record, such as the line where it stands.
        const kept = read.records.map((found) =>
          Object.fromEntries(Object.keys(written[0]).map((key) => [key, found[key]])),
        );
        assert.deepEqual(structuredClone(kept), written);
      }),
    },
  ];
  return Object.fromEntries([
    roundTrip(
      'questions',
      some(question, ({ id }) => id),
      writeQuestions,
    ),
    roundTrip(
      'run',
      some(response, ({ question: id, rank }) => `${id} ${rank}`),
      writeRun,
    ),
    roundTrip(
      'judgments',
      some(judgment, ({ judge }) => judge),
      writeJudgments,
    ),
    roundTrip(
      'corpus',
      some(document, ({ id }) => id),
      (documents) => documents.map(writeDocument).join(''),
    ),
    roundTrip('campaign', fc.tuple(campaign), ([written]) => writeCampaignFile(written)),
  ]);
}
