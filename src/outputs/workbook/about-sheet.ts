import { DIAGNOSTICS } from '../../evaluation/analysis/wording.js';
import type { Language } from '../../evaluation/language.js';
import type { Label } from '../../evaluation/model.js';
import { isLenient } from '../../evaluation/scores.js';
import { AGREEMENT_MEASURES, type Explained } from '../../evaluation/statistics/agreement-wording.js';
import { describeSignificance } from '../../evaluation/statistics/significance.js';
import { isProvisional } from './ranking-sheet.js';
import type { ExportedResults, ExportedTask } from './report.js';
import { hasLabels, headerOf, officialSeries, seriesOf } from './series.js';
import { EXPLANATIONS, LABEL_NAMES, UNIT_NAMES, WORDS } from './wording.js';
import type { WorksheetContent } from './write-sheets.js';

function describeTask(task: ExportedTask, sheets: readonly WorksheetContent[], language: Language): string {
  const credited = task.units.map((unit) => {
    const labels: readonly Label[] = unit === 'passage' ? ['correct'] : task.credit;
    return `${labels.map((label) => LABEL_NAMES[label][language]).join(' + ')} (${UNIT_NAMES[unit][language]})`;
  });
  const [lead] = officialSeries(task);
  return [
    `${WORDS.sheets[language]} ${sheets.map(({ name }) => name).join(', ')}`,
    ...(lead ? [`${WORDS.rankedBy[language]} ${headerOf(task, lead, language)}`] : []),
    ...(hasLabels(task) ? [`${WORDS.credited[language]} ${credited.join(', ')}`] : []),
  ].join('\n');
}

function definitionsOf({ tasks }: ExportedResults): Explained[] {
  const measures = tasks.flatMap((task) => {
    const shown = new Set(seriesOf(task).map(({ measure }) => measure));
    return task.measures.filter(({ name }) => shown.has(name) && !isLenient(name));
  });
  const significance = tasks.find((task) => task.significance)?.significance;
  const diagnosed = tasks.filter(({ diagnostics }) => diagnostics);
  const methods = significance && describeSignificance(significance);
  const tests = methods && [
    { title: WORDS.interval, definition: methods.interval },
    { title: WORDS.significance, definition: methods.test },
    { title: WORDS.groups, definition: methods.groups },
  ];
  return [
    ...new Map(measures.map((one) => [one.definition.en, one])).values(),
    ...(tasks.some(hasLabels) ? [{ title: WORDS.lenient, definition: EXPLANATIONS.lenient }] : []),
    ...new Map(
      tasks
        .flatMap(({ kindTables = [] }) => kindTables)
        .map(({ id, title, note }) => [id, { title, definition: note }]),
    ).values(),
    ...(tests ?? []),
    ...(tasks.some(({ agreement }) => agreement?.some(({ items }) => items > 0))
      ? Object.values(AGREEMENT_MEASURES)
      : []),
    ...(diagnosed.some(hasLabels) ? Object.values(DIAGNOSTICS) : diagnosed.length > 0 ? [DIAGNOSTICS.difficulty] : []),
  ];
}

/** Where the figures come from and what they mean. It explains only what the other sheets show. */
export function aboutSheet(
  name: string,
  report: ExportedResults,
  sheetsByTask: ReadonlyMap<ExportedTask, readonly WorksheetContent[]>,
  language: Language,
): WorksheetContent {
  const runs = report.tasks.filter(hasLabels).flatMap((task) => task.runs);
  const rows = [
    [WORDS.title[language], report.title],
    [WORDS.provenance[language], report.provenance[language]],
    ...(report.remarks ?? []).map(({ subject, detail }) => [subject, detail]),
    ...[...sheetsByTask].map(([task, sheets]) => [
      `${WORDS.task[language]} ${task.id}`,
      describeTask(task, sheets, language),
    ]),
    ...definitionsOf(report).map(({ title, definition }) => [title[language], definition[language]]),
  ];
  if (runs.some((run) => run.scores.some(({ judgedShare }) => (judgedShare ?? 1) < 1))) {
    rows.push([`${WORDS.upperBound[language]}, ${WORDS.judgedShare[language]}`, EXPLANATIONS.range[language]]);
  }
  if (runs.some(isProvisional)) rows.push([WORDS.provisional[language], EXPLANATIONS.provisional[language]]);
  if (report.tasks.some((task) => !hasLabels(task) && task.runs.some(isProvisional))) {
    rows.push([WORDS.provisional[language], EXPLANATIONS.votesToCome[language]]);
  }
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
