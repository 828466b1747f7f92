import { NIL, type RunResponse, type Unit, UNITS } from '../../evaluation/model.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { BIOASQ_LIST_LIMIT, bioasqRun } from '../../formats/field/bioasq.js';
import { headOf } from '../../formats/field/detect.js';
import type { Problem, Read } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { RUN_SHAPE } from '../../formats/run-shape.js';
import type { Source } from '../../formats/source.js';
import type { Row } from '../../formats/table/row.js';
import type { TableShape } from '../../formats/table/shape.js';
import { readTable } from '../../formats/table/table.js';
import type { TableContext } from '../judgment-table.js';
import type { LooseFiles } from '../kind.js';
import { isModelRow } from '../model-rows.js';
import { JUDGMENTS_SHAPE } from './read-judgments.js';

const PARTS = ['document', 'answer', 'passage'] as const;
type Part = (typeof PARTS)[number];

/** Which parts of an item a table gives, or null if it has no row. Problems are left to the reader that comes next. */
async function partsIn(source: Source, shape: TableShape): Promise<{ declared: Part[]; filled: Part[] } | null> {
  const filled = new Set<Part>();
  const byModels = new Set<Part>();
  // The first few rows usually settle it.
  const hasAllParts = (row: Row, header: ReadonlySet<string> | null): boolean => {
    const seen = isModelRow(row) ? byModels : filled;
    for (const part of PARTS) if ((row.text(part) ?? NIL) !== NIL) seen.add(part);
    return PARTS.every((part) => filled.has(part) || header?.has(part) === false);
  };
  const { columns, rows } = await readTable(source, shape, new ProblemList(source.name), { isEnough: hasAllParts });
  if (rows.length === 0) return null;
  if (rows.every(isModelRow)) return { declared: PARTS.filter((part) => columns.has(part)), filled: [...byModels] };
  // A model's rows have no say beside people's, so a column that they alone fill is not there.
  const isDeclared = (part: Part): boolean => columns.has(part) && (filled.has(part) || !byModels.has(part));
  return { declared: PARTS.filter(isDeclared), filled: [...filled] };
}

function unitsAmong(parts: readonly Part[]): Unit[] {
  const units = UNITS.filter((unit) => parts.includes(unit));
  return units.length > 0 ? units : ['answer'];
}

function unjudgedUnit({ name }: Source, units: readonly Unit[]): Problem {
  const column = units.includes('answer') ? 'passage' : 'answer';
  const message = {
    en: `The judgments have no "${column}" column, so that part of the runs is not scored.`,
    fr: `Les jugements n’ont pas de colonne « ${column} » : cette partie des runs n’est pas évaluée.`,
  };
  return { file: name, line: null, column, severity: 'warning', code: 'unjudged-unit', message };
}

/** A run in BioASQ's format was made under BioASQ's limit on lists. */
async function limitsOf({ maxAnswers }: TaskRules, runs: readonly Source[]): Promise<TaskRules['maxAnswers']> {
  for (const source of runs) {
    // A file that cannot be opened is reported by the reader that comes next.
    const head = await headOf(source).catch(() => '');
    if (bioasqRun(null, false).recognises(head)) return { ...maxAnswers, list: BIOASQ_LIST_LIMIT };
  }
  return maxAnswers;
}

/** The columns of the files decide the units, and whether items have a document. */
export async function setupFromFiles(
  { setup }: Pick<TableContext, 'setup'>,
  { runs, judgments }: LooseFiles,
): Read<{ setup: TaskSetup; ignored?: Partial<RunResponse> }> {
  const inRuns: Part[] = [];
  for (const source of runs) inRuns.push(...((await partsIn(source, RUN_SHAPE))?.filled ?? []));
  const judged = judgments && (await partsIn(judgments, JUDGMENTS_SHAPE));
  const isJudged = (part: Part): boolean => judged?.declared.includes(part) ?? true;
  // The judgments say what an item is. Judged without documents, a run's documents are ignored; judged with them,
  // a run must cite its own, since one answer may be right in one document and unsupported in another.
  const parts = judged?.filled ?? inRuns;
  const hasDocuments = parts.includes('document');
  const common = unitsAmong(inRuns).filter(isJudged);
  const units = common.length > 0 ? common : unitsAmong(parts);
  const isPartlyJudged = unitsAmong(inRuns).some((unit) => !units.includes(unit));
  const rules = { ...setup.rules, units, maxAnswers: await limitsOf(setup.rules, runs) };
  return {
    setup: { ...setup, rules, hasDocuments: setup.hasDocuments || hasDocuments },
    // A passage is part of a yes/no item, which would then never meet a label given without one.
    ignored: isJudged('passage') ? undefined : { passage: null },
    problems: judgments && isPartlyJudged ? [unjudgedUnit(judgments, units)] : [],
  };
}
