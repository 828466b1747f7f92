import type { Language } from '../../evaluation/language.js';
import { describeMeasure } from '../../evaluation/measures/index.js';
import type { Label } from '../../evaluation/model.js';
import { isProvisional } from './ranking-sheet.js';
import type { ResultsReport, TaskReport } from './report.js';
import { headerOf, rankingSeries } from './score-columns.js';
import { EXPLANATIONS, LABEL_NAMES, UNIT_NAMES, WORDS } from './wording.js';
import type { Sheet } from './write-sheets.js';

function describeTask(task: TaskReport, sheets: readonly Sheet[], language: Language): string {
  const credited = task.units.map((unit) => {
    const labels: readonly Label[] = unit === 'passage' ? ['correct'] : task.credit;
    return `${labels.map((label) => LABEL_NAMES[label][language]).join(' + ')} (${UNIT_NAMES[unit][language]})`;
  });
  const [lead] = rankingSeries(task);
  return [
    `${WORDS.sheets[language]} ${sheets.map(({ name }) => name).join(', ')}`,
    ...(lead ? [`${WORDS.rankedBy[language]} ${headerOf(lead, language)}`] : []),
    `${WORDS.credited[language]} ${credited.join(', ')}`,
  ].join('\n');
}

/** Where the figures come from and what they mean. It explains only what the other sheets show. */
export function aboutSheet(
  name: string,
  report: ResultsReport,
  sheetsByTask: ReadonlyMap<TaskReport, readonly Sheet[]>,
  language: Language,
): Sheet {
  const runs = report.tasks.flatMap((task) => task.runs);
  const measures = new Set(report.tasks.flatMap(rankingSeries).map(({ measure }) => measure));
  const rows = [
    [WORDS.title[language], report.title],
    [WORDS.provenance[language], report.provenance[language]],
    ...(report.remarks ?? []).map(({ subject, detail }) => [subject, detail]),
    ...[...sheetsByTask].map(([task, sheets]) => [
      `${WORDS.task[language]} ${task.id}`,
      describeTask(task, sheets, language),
    ]),
    ...[...measures].map(describeMeasure).map(({ title, definition }) => [title[language], definition[language]]),
  ];
  if (runs.some((run) => run.scores.some(({ judgedShare }) => (judgedShare ?? 1) < 1))) {
    rows.push([`${WORDS.upperBound[language]}, ${WORDS.judgedShare[language]}`, EXPLANATIONS.range[language]]);
  }
  if (runs.some(isProvisional)) rows.push([WORDS.provisional[language], EXPLANATIONS.provisional[language]]);
  if (report.tasks.some(({ alwaysYes }) => typeof alwaysYes === 'number')) {
    rows.push([WORDS.alwaysYes[language], EXPLANATIONS.alwaysYes[language]]);
  }
  rows.push([WORDS.notAvailable[language], EXPLANATIONS.notAvailable[language]]);
  const columns = [
    { header: WORDS.subject[language], width: 36, wrap: true },
    { header: WORDS.detail[language], width: 110, wrap: true },
  ];
  return { name, columns, frozenColumns: 0, rows };
}
