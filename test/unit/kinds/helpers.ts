import { expect } from '@jest/globals';
import { plainCell } from '../../../src/evaluation/result-table.js';
import { bufferSource } from '../../../src/formats/source.js';
import { kindOf, scoresOf, tablesOf, valuesOf } from '../../../src/kinds/index.js';
import { checkSettings } from '../../../src/kinds/settings.js';
import { readJudged, readTaskQuestions } from '../../../src/kinds/task-files.js';

export const near = (value: number | null) => (value === null ? null : expect.closeTo(value, 4));

const sourceOf = (given) =>
  Array.isArray(given) ? bufferSource('table', given.map((row) => `${JSON.stringify(row)}\n`).join('')) : given;

export function setupFor(kind: string, given = {}) {
  const { settings, faults } = checkSettings(kindOf(kind), given);
  expect(faults).toEqual([]);
  return { rules: { ...kindOf(kind).defaultRules(false), settings }, language: 'en' as const, hasDocuments: false };
}

/** Reads and scores a task. Each file is a source, or a list of records. */
export async function evaluate(
  id: string,
  files: { questions; runs: Record<string, unknown>; votes?; concepts? },
  settings = {},
) {
  const kind = kindOf(id);
  const setup = setupFor(id, settings);
  const sound = async (reading) => {
    const read = await reading;
    expect(read.problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    return read;
  };
  const { questions } = await sound(
    readTaskQuestions(kind, sourceOf(files.questions), setup, { concepts: files.concepts }),
  );
  const runs = [];
  for (const [name, run] of Object.entries(files.runs)) {
    runs.push({ id: name, ...(await sound(kind.checkRun(sourceOf(run), { setup, questions, documents: null }))) });
  }
  const { judgments = [] } = files.votes
    ? await sound(readJudged(kind, sourceOf(files.votes), { setup, questions, runs: Object.keys(files.runs) }))
    : {};
  const input = { setup, questions, runs, judgments };
  const valued = valuesOf(id, kind.judge(input), setup);
  const scored = scoresOf(id, valued, setup);
  const scoreOf = (run: string, measure: string, subset = 'all') =>
    scored.runs.find((one) => one.id === run).scores.find((one) => one.measure === measure && one.subset === subset);
  let tables;
  return {
    input,
    scored,
    scoreOf,
    value: (run: string, measure: string, subset = 'all') => scoreOf(run, measure, subset)?.value,
    table: (name: string) =>
      (tables ??= tablesOf(id, valued, setup))
        .find((one) => one.id === name)
        .rows.map((row) => row.map((cell) => plainCell(cell, 'en', String))),
  };
}
