import type { Writable } from 'node:stream';
import type { Language } from '../../evaluation/language.js';
import { aboutSheet } from './about-sheet.js';
import { sheetNamer } from './excel-text.js';
import { questionSheet } from './question-sheet.js';
import { rankingSheet } from './ranking-sheet.js';
import type { ResultsReport, TaskReport } from './report.js';
import { WORDS } from './wording.js';
import { writeSheets, type Sheet } from './write-sheets.js';

export type { ResultsReport, RunReport, TaskReport } from './report.js';

/** Writes each task's ranking and scores by question, then the definitions, and ends `output`. */
export async function writeResultsWorkbook(report: ResultsReport, language: Language, output: Writable): Promise<void> {
  const nameSheet = sheetNamer();
  const sheetsOf = (task: TaskReport): Sheet[] => {
    const ranking = rankingSheet(nameSheet(`${WORDS.ranking[language]} ${task.id}`), task, language);
    if (task.runs.every((run) => run.byQuestion.length === 0)) return [ranking];
    return [ranking, questionSheet(nameSheet(`${WORDS.questions[language]} ${task.id}`), task, language)];
  };
  const sheetsByTask = new Map(report.tasks.map((task) => [task, sheetsOf(task)]));
  const about = aboutSheet(nameSheet(WORDS.about[language]), report, sheetsByTask, language);
  await writeSheets(report.title, [...[...sheetsByTask.values()].flat(), about], output);
}
