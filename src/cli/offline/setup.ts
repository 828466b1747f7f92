import type { Language } from '../../evaluation/language.js';
import { NIL, type Unit, UNITS } from '../../evaluation/model.js';
import { defaultRules, type JudgingRules, type TaskSetup } from '../../evaluation/rules.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { TableShape } from '../../formats/table/shape.js';
import { readTable } from '../../formats/table/table.js';

const PARTS = ['document', 'answer', 'passage'] as const;
type Part = (typeof PARTS)[number];

/** Which parts of an item a table gives. */
export interface Layout {
  empty: boolean;
  declared: Part[];
  filled: Part[];
}

export interface RuleOptions extends Partial<JudgingRules> {
  maxAnswers?: number;
  language?: Language;
}

/** Problems are left to the reader that comes next. */
export async function layoutOf(source: Source, shape: TableShape): Promise<Layout> {
  const { columns, rows } = await readTable(source, shape, new ProblemList(source.name));
  return {
    empty: rows.length === 0,
    declared: PARTS.filter((part) => columns.has(part)),
    filled: PARTS.filter((part) => rows.some((row) => (row.text(part) ?? NIL) !== NIL)),
  };
}

export function unitsOf(runs: readonly Layout[]): Unit[] {
  const units = UNITS.filter((unit) => runs.some(({ filled }) => filled.includes(unit)));
  return units.length > 0 ? units : ['answer'];
}

export function citeDocuments(runs: readonly Layout[]): boolean {
  return runs.some(({ filled }) => filled.includes('document'));
}

/**
 * The judgments say what an item is. Judged without documents, a run's documents are ignored; judged with them,
 * a run must cite its own, since one answer may be right in one document and unsupported in another.
 */
export function itemsJudged(runs: readonly Layout[], judgments: Layout): { units: Unit[]; hasDocuments: boolean } {
  if (judgments.empty) return { units: unitsOf(runs), hasDocuments: citeDocuments(runs) };
  const units = unitsOf(runs).filter((unit) => judgments.declared.includes(unit));
  return { units: units.length > 0 ? units : unitsOf([judgments]), hasDocuments: citeDocuments([judgments]) };
}

export function setupOf(units: Unit[], hasDocuments: boolean, options: RuleOptions): TaskSetup {
  const rules = { ...defaultRules(hasDocuments), units };
  const { maxAnswers, judging } = rules;
  maxAnswers.factual = options.maxAnswers ?? maxAnswers.factual;
  maxAnswers.definition = options.maxAnswers ?? maxAnswers.definition;
  judging.judges = options.judges ?? judging.judges;
  judging.resolve = options.resolve ?? judging.resolve;
  judging.matching = options.matching ?? judging.matching;
  return { rules, hasDocuments, language: options.language ?? 'en' };
}
