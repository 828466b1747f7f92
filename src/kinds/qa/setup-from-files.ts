import { NIL, type RunResponse, type Unit, UNITS } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { Problem, Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { RUN_SHAPE } from '../../formats/run-shape.js';
import type { Source } from '../../formats/source.js';
import type { TableShape } from '../../formats/table/shape.js';
import { readTable } from '../../formats/table/table.js';
import type { TableContext } from '../judgment-table.js';
import type { LooseFiles } from '../kind.js';
import { JUDGMENTS_SHAPE } from './read-judgments.js';

const PARTS = ['document', 'answer', 'passage'] as const;
type Part = (typeof PARTS)[number];

/** Which parts of an item a table gives. */
interface Layout {
  empty: boolean;
  declared: Part[];
  filled: Part[];
}

const NO_TABLE: Layout = { empty: true, declared: [], filled: [] };

/** Problems are left to the reader that comes next. */
async function layoutOf(source: Source, shape: TableShape): Promise<Layout> {
  const { columns, rows } = await readTable(source, shape, new ProblemList(source.name));
  return {
    empty: rows.length === 0,
    declared: PARTS.filter((part) => columns.has(part)),
    filled: PARTS.filter((part) => rows.some((row) => (row.text(part) ?? NIL) !== NIL)),
  };
}

function unitsOf(runs: readonly Layout[]): Unit[] {
  const units = UNITS.filter((unit) => runs.some(({ filled }) => filled.includes(unit)));
  return units.length > 0 ? units : ['answer'];
}

function citeDocuments(runs: readonly Layout[]): boolean {
  return runs.some(({ filled }) => filled.includes('document'));
}

/**
 * The judgments say what an item is. Judged without documents, a run's documents are ignored; judged with them,
 * a run must cite its own, since one answer may be right in one document and unsupported in another.
 */
function itemsJudged(runs: readonly Layout[], judgments: Layout): { units: Unit[]; hasDocuments: boolean } {
  if (judgments.empty) return { units: unitsOf(runs), hasDocuments: citeDocuments(runs) };
  const units = unitsOf(runs).filter((unit) => judgments.declared.includes(unit));
  return { units: units.length > 0 ? units : unitsOf([judgments]), hasDocuments: citeDocuments([judgments]) };
}

function unjudgedUnit({ name }: Source, units: readonly Unit[]): Problem {
  const column = units.includes('answer') ? 'passage' : 'answer';
  const message = {
    en: `The judgments have no "${column}" column, so that part of the runs is not scored.`,
    fr: `Les jugements n’ont pas de colonne « ${column} » : cette partie des runs n’est pas évaluée.`,
  };
  return { file: name, line: null, column, severity: 'warning', code: 'unjudged-unit', message };
}

/** The columns of the files decide the units, and whether items have a document. */
export async function setupFromFiles(
  { setup }: Pick<TableContext, 'setup'>,
  { runs, judgments }: LooseFiles,
): Read<{ setup: TaskSetup; ignored?: Partial<RunResponse> }> {
  const layouts: Layout[] = [];
  for (const source of runs) layouts.push(await layoutOf(source, RUN_SHAPE));
  const judged = judgments ? await layoutOf(judgments, JUDGMENTS_SHAPE) : NO_TABLE;
  const { units, hasDocuments } = itemsJudged(layouts, judged);
  const isPartlyJudged = unitsOf(layouts).some((unit) => !units.includes(unit));
  return {
    setup: { ...setup, rules: { ...setup.rules, units }, hasDocuments: setup.hasDocuments || hasDocuments },
    // A passage is part of a yes/no item, which would then never meet a label given without one.
    ignored: judged.empty || judged.declared.includes('passage') ? {} : { passage: null },
    problems: judgments && isPartlyJudged ? [unjudgedUnit(judgments, units)] : [],
  };
}
