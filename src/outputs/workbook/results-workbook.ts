import type { Writable } from 'node:stream';
import type { Language } from '../../evaluation/language.js';
import { aboutSheet } from './about-sheet.js';
import { sheetNamer } from './excel-text.js';
import { judgmentsSheet } from './judgments-sheet.js';
import { breakdownSheet, measuresSheet } from './measure-sheets.js';
import { questionSheet } from './question-sheet.js';
import { rankingSheet } from './ranking-sheet.js';
import type { ExportedResults, ExportedTask } from './exported-results.js';
import { agreementSheet, difficultySheet, reliabilitySheet, significanceSheet } from './statistics-sheets.js';
import { summarySheet } from './summary-sheet.js';
import { tableSheet } from './table-sheet.js';
import { WORDS } from './wording.js';
import { type WorksheetContent, writeSheets } from './write-sheets.js';

export type { ExportedResults, ExportedRun, ExportedTask } from './exported-results.js';

/** Each gives null when the task has nothing to put in it. */
const TASK_SHEETS = [
  ['ranking', rankingSheet],
  ['byType', breakdownSheet],
  ['measures', measuresSheet],
  ['questions', questionSheet],
  ['significance', significanceSheet],
  ['agreement', agreementSheet],
  ['difficulty', difficultySheet],
  ['reliability', reliabilitySheet],
  ['judgments', judgmentsSheet],
] as const;

/** Writes a summary, each task's sheets with those of its kind after its ranking, then the definitions, and ends `output`. */
export async function writeResultsWorkbook(
  exported: ExportedResults,
  language: Language,
  output: Writable,
): Promise<void> {
  const nameSheet = sheetNamer();
  const summary = { name: nameSheet(WORDS.summary[language]), ...summarySheet(exported, language) };
  const sheetsOf = (task: ExportedTask): WorksheetContent[] =>
    TASK_SHEETS.flatMap(([word, make]) => {
      const body = make(task, language, exported.judgeName ?? String);
      const own = (word === 'ranking' && task.kindTables) || [];
      return [
        ...(body ? [{ name: nameSheet(`${WORDS[word][language]} ${task.id}`), ...body }] : []),
        ...own.map((table) => ({
          name: nameSheet(`${table.title[language]} ${task.id}`),
          ...tableSheet(task, table, language),
        })),
      ];
    });
  const sheetsByTask = new Map(exported.tasks.map((task) => [task, sheetsOf(task)]));
  const about = aboutSheet(nameSheet(WORDS.about[language]), exported, sheetsByTask, language);
  await writeSheets(exported.title, [summary, ...[...sheetsByTask.values()].flat(), about], output);
}
