import type { Language } from '../../evaluation/language.js';
import type { ScoreUnit } from '../../evaluation/model.js';
import { isRange } from '../../evaluation/ranking.js';
import { describeSignificance } from '../../evaluation/statistics/significance.js';
import { printable } from '../../formats/messages/catalog.js';
import type { ExportedResults, ExportedRun, RankedTask } from '../workbook/exported-results.js';
import {
  figureHeaderOf,
  intervalOf,
  officialSeries,
  rankRuns,
  sampleNotesOf,
  scoreOf,
  type Series,
} from '../workbook/series.js';
import { EXPLANATIONS, labelNames, STANDING_NAMES, WORDS } from '../workbook/wording.js';

/** Plain text, not yet escaped. The first row is the header. */
interface PaperTable {
  caption: string;
  rows: string[][];
}

function cellOf(task: RankedTask, run: ExportedRun, series: Series, language: Language): string {
  const figure = (value: number | null): string =>
    value?.toFixed(3).replace('.', language === 'fr' ? ',' : '.') ?? 'n/a';
  const score = scoreOf(run, series);
  if (!score) return 'n/a';
  const { interval, groups = [] } = intervalOf(task, run, series) ?? {};
  const range = figure(score.value) + (isRange(score) ? `–${figure(score.upper)}` : '');
  const value = score.sampled ? figure(score.sampled.estimate) : range;
  const bounds = interval && `[${interval.map(figure).join(language === 'fr' ? ' ; ' : ', ')}]`;
  return [value, bounds, ...groups].filter(Boolean).join(' ');
}

/** What a reader needs to get the same figures. */
function notesOn(task: RankedTask, unit: ScoreUnit, language: Language): string[] {
  const { significance, layout } = task;
  const scores = task.runs.flatMap((run) => run.scores);
  const credit = layout.units.find((one) => one.unit === unit)?.credit;
  const isSampled = significance?.tables.some(({ sampled }) => sampled);
  const methods =
    significance && isSampled ? Object.values(describeSignificance(significance)) : [EXPLANATIONS.paperTable];
  const sampling = significance && {
    en: `Trials: ${significance.trials}, seed ${significance.seed}.`,
    fr: `Tirages : ${significance.trials}, graine ${significance.seed}.`,
  };
  return [
    ...sampleNotesOf(task, language),
    ...methods.map((method) => method[language]),
    scores.some((score) => isRange(score) && !score.sampled) && EXPLANATIONS.paperRange[language],
    sampling?.[language],
    credit && `${WORDS.credited[language]} ${labelNames(credit, language)}.`,
    scores.some(({ provisional }) => provisional) && layout.provisional[language],
  ].filter((note) => typeof note === 'string');
}

/** One table for each task and unit, so that each fits a page. */
function tablesOf({ tasks, provenance }: ExportedResults<RankedTask>, language: Language): PaperTable[] {
  return tasks.flatMap((task) =>
    task.units.flatMap((unit) => {
      const series = officialSeries(task).filter((one) => one.unit === unit);
      if (series.length === 0) return [];
      const header = (['rank', 'team', 'run'] as const).map((word) => WORDS[word][language]);
      const body = rankRuns({ ...task, units: [unit] }).map(({ row: run, rank }) => [
        String(rank ?? '–'),
        run.team ?? '',
        run.standing && run.standing !== 'official'
          ? `${run.name} (${STANDING_NAMES[run.standing][language]})`
          : run.name,
        ...series.map((one) => cellOf(task, run, one, language)),
      ]);
      return {
        caption: [`${task.title ?? task.id}.`, `${provenance[language]}.`, ...notesOn(task, unit, language)].join(' '),
        rows: [[...header, ...series.map((one) => figureHeaderOf(task, one, language))], ...body],
      };
    }),
  );
}

export const markdownText = (text: string): string => printable(text).replace(/[\\`*_[\]<>|&#~!$]/g, '\\$&');

export function markdownTables(exported: ExportedResults<RankedTask>, language: Language): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |\n`;
  return tablesOf(exported, language)
    .map(({ caption, rows }) => {
      const [header = [], ...body] = rows.map((row) => row.map(markdownText));
      return `${[header, header.map(() => '---'), ...body].map(line).join('')}\n${markdownText(caption)}\n`;
    })
    .join('\n');
}

const LATEX_NAMES: Record<string, string> = {
  '\\': 'textbackslash',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
  '|': 'textbar',
};

const latex = (text: string): string =>
  printable(text).replace(/[\\~^<>|&%$#_{}]/g, (mark) =>
    mark in LATEX_NAMES ? `\\${LATEX_NAMES[mark]}{}` : `\\${mark}`,
  );

/** They need no package. */
export function latexTables(exported: ExportedResults<RankedTask>, language: Language): string {
  return tablesOf(exported, language)
    .map(({ caption, rows }) => {
      const [header, ...body] = rows.map((row) => `${row.map(latex).join(' & ')} \\\\`);
      const tabular = [`\\begin{tabular}{r${'l'.repeat((rows[0]?.length ?? 1) - 1)}}`, '\\hline', header, '\\hline'];
      const end = ['\\hline', '\\end{tabular}', `\\caption{${latex(caption)}}`, '\\end{table}', ''];
      return ['\\begin{table}', '\\centering', '\\small', ...tabular, ...body, ...end].join('\n');
    })
    .join('\n');
}
