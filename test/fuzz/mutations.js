import assert from 'node:assert/strict';
import fc from 'fast-check';
import { bufferSource } from '../../dist/src/formats/source.js';
import { READERS } from './readers.js';
import { samples } from './samples.js';

const TOKENS = [
  ...'\0"\t\n\r,;<>[]{}&*\\:-',
  '\\u0000',
  '\\ud800',
  '&#0;',
  '&#xD800;',
  '&#x110000;',
  '_x0000_',
  '_xD800_',
  '%00',
  '\uFEFF',
  '😀',
  '../',
  'null',
  '[]',
  '{}',
  '1e999',
  '99999999999',
  '__proto__',
  'constructor',
  '<!--',
  '<![CDATA[',
  '</DOC>',
];

const splice = (bytes, from, to, ...inserted) =>
  Buffer.concat([bytes.subarray(0, from), ...inserted, bytes.subarray(to)]);
const EDITS = {
  flip: (bytes, at, { size }) => splice(bytes, at, at + 1, Buffer.of(bytes[at] ^ (1 << (size % 8)))),
  truncate: (bytes, at) => bytes.subarray(0, at),
  cut: (bytes, at, { size }) => splice(bytes, at, at + size),
  double: (bytes, at, { size }) => splice(bytes, at, at, bytes.subarray(at, at + size)),
  splice: (bytes, at, { size, donor }) =>
    splice(bytes, at, at, donor.subarray(at % donor.length).subarray(0, 4 * size)),
  insert: (bytes, at, { token }) => splice(bytes, at, at, Buffer.from(token)),
  /** Replaces a string, a number or a word, so that the file often stays well formed. */
  replace(bytes, at, { token }) {
    const { index = 0, 0: found = '' } = /(?<=[:[] ?)"[^"]*"|\w+/.exec(bytes.toString('latin1', at)) ?? {};
    return splice(bytes, at + index, at + index + found.length, Buffer.from(token));
  },
};

function assertStorable(value) {
  if (typeof value === 'string')
    assert(!value.includes('\0') && value.isWellFormed(), `PostgreSQL cannot store ${JSON.stringify(value)}`);
  else if (typeof value === 'number') assert(Number.isFinite(value), `${value} is not a finite number`);
  else if (value && typeof value === 'object') Object.entries(value).flat().forEach(assertStorable);
}

export async function mutationProperties(announce) {
  const all = await samples();
  const read = async ({ reader, name, wrap }, bytes) => {
    const hints = name === 'latin.csv' ? { encoding: 'windows-1252' } : undefined;
    return READERS[reader]({ ...bufferSource(name, await wrap(bytes)), hints });
  };
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS)),
    place: fc.noBias(fc.nat(1e6)),
    size: fc.integer({ min: 1, max: 40 }),
    token: fc.constantFrom(...TOKENS),
    donor: fc.nat(all.length - 1),
  });
  const properties = {};
  for (const sample of all) {
    const name = `mutated ${sample.reader} ${sample.name}`;
    const mutate = (bytes, { kind, place, donor, ...details }) =>
      EDITS[kind](bytes, place % (bytes.length || 1), { ...details, donor: all[donor].bytes });
    // The first example is the sample itself: mutating a file that is refused anyway would show little.
    properties[name] = {
      examples: [[[]]],
      property: fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
        const bytes = edits.reduce(mutate, sample.bytes);
        announce(name, bytes);
        const { records, problems } = await read(sample, bytes);
        assert(records.length + problems.length > 0, 'neither a record nor a problem');
        const errors = problems.filter(({ severity }) => severity === 'error');
        if (edits.length === 0) assert.deepEqual(errors, []);
        assertStorable([records, problems]);
      }),
    };
  }
  return properties;
}
