import { blankQuestion, NIL, type Question, QUESTION_TYPES, type RunResponse, UNITS } from '../../evaluation/model.js';
import { defaultRules } from '../../evaluation/rules.js';
import { runDialects } from '../../formats/field/dialects.js';
import { MAX_INTEGER } from '../../formats/limits.js';
import type { Problem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { RUN_SHAPE } from '../../formats/run-shape.js';
import type { Source } from '../../formats/source.js';
import { readTable } from '../../formats/table/table.js';
import { checkRun } from './check-run.js';

/** Reads a run as it is, outside any task: with no limit, and with whatever questions it names if none are given. */
export async function readWholeRun(
  source: Source,
  questions: readonly Question[] | null,
  { needsDocuments = false } = {},
): Promise<{ responses: RunResponse[]; problems: Problem[] }> {
  const dialects = runDialects({ questions, documents: 'source' });
  const { rows } = await readTable(source, { ...RUN_SHAPE, dialects }, new ProblemList(source.name));
  const gives = (column: string): boolean => rows.some((row) => (row.text(column) ?? NIL) !== NIL);
  const hasDocuments = needsDocuments || gives('document');
  const units = UNITS.filter(gives);
  const rules = defaultRules(hasDocuments);
  rules.units = units.length > 0 ? units : ['answer'];
  rules.maxPassage = MAX_INTEGER;
  for (const type of QUESTION_TYPES) rules.maxAnswers[type] = MAX_INTEGER;
  const named = new Set(rows.flatMap((row) => row.id('question') ?? []));
  return checkRun(source, {
    setup: { rules, hasDocuments, language: 'en' },
    questions: questions ?? [...named].map(blankQuestion),
    documents: null,
    converting: true,
  });
}
