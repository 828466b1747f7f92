import { DIFFICULTY_MEASURES } from '../../evaluation/analysis/difficulty.js';
import { RELIABILITY_CHECKS } from '../../evaluation/analysis/reliability.js';
import type { Language } from '../../evaluation/language.js';
import { isRange } from '../../evaluation/ranking.js';
import { hasLenientScores } from '../../evaluation/result-layout.js';
import { SAMPLED_JUDGING } from '../../evaluation/sampling/summary.js';
import { isLenient } from '../../evaluation/scores.js';
import { AGREEMENT_MEASURES, type Explained } from '../../evaluation/statistics/agreement-wording.js';
import { describeSignificance } from '../../evaluation/statistics/significance.js';
import { isProvisional } from './ranking-sheet.js';
import type { ExportedResults, ExportedTask } from './exported-results.js';
import { figureHeaderOf, officialSeries, sampleNotesOf, seriesOf } from './series.js';
import { EXPLANATIONS, labelNames, UNIT_NAMES, WORDS } from './wording.js';
import type { WorksheetContent } from './sheet-content.js';

function describeTask(task: ExportedTask, sheets: readonly WorksheetContent[], language: Language): string {
  const credited = task.layout.units.map(
    ({ unit, credit }) => `${labelNames(credit, language)} (${UNIT_NAMES[unit][language]})`,
  );
  const [lead] = officialSeries(task);
  return [
    `${WORDS.sheets[language]} ${sheets.map(({ name }) => name).join(', ')}`,
    ...(lead ? [`${WORDS.rankedBy[language]} ${figureHeaderOf(task, lead, language)}`] : []),
    ...(credited.length > 0 ? [`${WORDS.credited[language]} ${credited.join(', ')}`] : []),
  ].join('\n');
}

/** What one task's sheets need explained. */
function definitionsOf(task: ExportedTask): Explained[] {
  const { layout, significance, diagnostics } = task;
  const shown = new Set(seriesOf(task).map(({ measure }) => measure));
  const definitions: Explained[] = task.measures.filter(({ name }) => shown.has(name) && !isLenient(name));
  if (hasLenientScores(layout)) definitions.push({ title: WORDS.lenient, definition: EXPLANATIONS.lenient });
  for (const { title, note } of task.kindTables ?? []) definitions.push({ title, definition: note });
  if (significance) {
    const methods = describeSignificance(significance);
    definitions.push(
      { title: WORDS.interval, definition: methods.interval },
      { title: WORDS.significance, definition: methods.test },
      { title: WORDS.groups, definition: methods.groups },
    );
  }
  for (const [name, words] of Object.entries(AGREEMENT_MEASURES)) {
    if (task.agreement?.some(({ measure, items }) => measure === name && items > 0)) definitions.push(words);
  }
  if (diagnostics) definitions.push(...Object.values(DIFFICULTY_MEASURES));
  if (diagnostics && layout.hasReliability) definitions.push(...Object.values(RELIABILITY_CHECKS));
  if (task.runs.some(({ scores }) => scores.some((score) => isRange(score) || (score.judgedShare ?? 1) < 1))) {
    definitions.push({ title: WORDS.range, definition: EXPLANATIONS.range });
  }
  if (task.runs.some(isProvisional)) definitions.push({ title: WORDS.provisional, definition: layout.provisional });
  if (layout.reference) definitions.push(layout.reference);
  return definitions;
}

/** Where the figures come from and what they mean. It explains only what the other sheets show. */
export function aboutSheet(
  name: string,
  exported: ExportedResults,
  sheetsByTask: ReadonlyMap<ExportedTask, readonly WorksheetContent[]>,
  language: Language,
): WorksheetContent {
  const definitions = new Map(
    exported.tasks.flatMap(definitionsOf).map((one) => [one.title.en + one.definition.en, one]),
  );
  const rows = [
    [WORDS.title[language], exported.title],
    [WORDS.provenance[language], exported.provenance[language]],
    ...(exported.remarks ?? []).map(({ subject, detail }) => [subject, detail]),
    ...exported.tasks.flatMap((task) =>
      sampleNotesOf(task, language).map((note) => [`${SAMPLED_JUDGING[language]} (${task.id})`, note]),
    ),
    ...[...sheetsByTask].map(([task, sheets]) => [
      `${WORDS.task[language]} ${task.id}`,
      describeTask(task, sheets, language),
    ]),
    ...[...definitions.values()].map(({ title, definition }) => [title[language], definition[language]]),
    [WORDS.notAvailable[language], EXPLANATIONS.notAvailable[language]],
  ];
  const columns = [
    { header: WORDS.subject[language], width: 36, wrap: true },
    { header: WORDS.detail[language], width: 110, wrap: true },
  ];
  return { name, columns, frozenColumns: 0, rows };
}
