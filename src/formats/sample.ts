import type { Question } from '../evaluation/model.js';
import { FEWEST_DRAWS } from '../evaluation/sampling/estimator.js';
import { originsOf } from '../evaluation/statistics/samples.js';
import { QUESTION_PROBLEMS } from './messages/records.js';
import { SAMPLE_PROBLEMS } from './messages/sample.js';
import type { Read } from './problem.js';
import type { Source } from './source.js';
import { vocabulary } from './table/columns.js';
import type { TableShape } from './table/shape.js';
import { readRows } from './table/table.js';
import { idsByNumber } from './values.js';

const SHAPE: TableShape = {
  columns: ['question'],
  synonyms: vocabulary({ question: 'id, question id, qid, topic' }),
  keepsOtherColumns: true,
};

/** The ids of a sample's questions, each with its line. */
export async function readSample(source: Source, questions: readonly Question[]): Read<{ lines: Map<string, number> }> {
  const { rows, problems } = await readRows(source, SHAPE, ['question']);
  const byId = new Map(questions.map((question) => [question.id, question]));
  const originalOf = idsByNumber(byId.keys());
  const lines = new Map<string, number>();
  for (const row of rows) {
    const id = row.requiredId('question');
    if (id === null) continue;
    const question = byId.get(id);
    if (!question) row.report(QUESTION_PROBLEMS['unknown-question'](id, originalOf(id)), 'question');
    else if (question.withdrawn !== null) row.report(SAMPLE_PROBLEMS['sample-withdrawn'](id), 'question');
    else if (lines.has(id)) row.report(SAMPLE_PROBLEMS['sample-repeat'](id), 'question');
    else lines.set(id, row.line);
  }
  const originOf = originsOf(questions.filter(({ withdrawn }) => withdrawn === null));
  const draws = new Set([...lines.keys()].map(originOf)).size;
  if (problems.errorCount === 0 && draws < FEWEST_DRAWS) problems.report(SAMPLE_PROBLEMS['sample-too-small'](draws));
  return { lines, problems: problems.sorted() };
}
