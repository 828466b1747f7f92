import type { QuestionDifficulty } from '../../evaluation/analysis/difficulty.js';
import {
  NO_RELIABILITY,
  RELIABILITY_CHECKS,
  type ShownCheck,
  shownChecks,
} from '../../evaluation/analysis/reliability.js';
import type { Language } from '../../evaluation/language.js';
import type { Unit } from '../../evaluation/model.js';
import { describeAgreement } from '../../evaluation/statistics/agreement-wording.js';
import { bodyOf, Columns, type WorksheetBody, widthFor } from './columns.js';
import type { ExportedTask, JudgeNamer } from './exported-results.js';
import { figureHeaderOf, isOf, runLabel, seriesOf } from './series.js';
import { UNIT_NAMES, WORDS } from './wording.js';

export function significanceSheet(task: ExportedTask, language: Language): WorksheetBody | null {
  const rows = seriesOf(task).flatMap((series) => {
    const pairs = task.significance?.tables.find((table) => isOf(table, series))?.pairs ?? [];
    return pairs.map((pair) => ({ series, ...pair }));
  });
  const make = new Columns<(typeof rows)[number]>(language);
  const width = widthFor(task.runs.map(({ id }) => runLabel(task, id)));
  const outcomeOf = ({ distinct, rangesOverlap }: (typeof rows)[number]): string =>
    WORDS[distinct ? 'yes' : rangesOverlap ? 'rangesOverlap' : 'no'][language];
  const columns = [
    make.text('measure', 32, ({ series }) => figureHeaderOf(task, series, language)),
    make.text('runA', width, ({ a }) => runLabel(task, a)),
    make.text('runB', width, ({ b }) => runLabel(task, b)),
    make.figure('difference', ({ difference }) => difference),
    ...make.interval(({ interval }) => interval),
    make.figure('p', ({ p }) => p),
    make.figure('adjustedP', ({ adjusted }) => adjusted),
    make.text('distinct', 26, outcomeOf),
  ];
  return rows.length === 0 ? null : bodyOf(columns, rows, 3);
}

export function agreementSheet(task: ExportedTask, language: Language, nameOf: JudgeNamer): WorksheetBody | null {
  const rows = (task.agreement ?? []).filter(({ items }) => items > 0);
  const make = new Columns<(typeof rows)[number]>(language);
  const columns = [
    make.text('unit', 24, ({ unit, title }) => (title ?? UNIT_NAMES[unit as Unit])[language]),
    make.text('measure', 52, ({ measure }) => describeAgreement(measure).title[language]),
    make.text('judges', 24, ({ judges }) => judges?.map(nameOf).join(', ') ?? WORDS.allJudges[language]),
    make.figure('value', ({ value }) => value),
    make.count('items', ({ items }) => items),
  ];
  return rows.length === 0 ? null : bodyOf(columns, rows, 2);
}

export function difficultySheet(
  task: ExportedTask,
  rows: readonly QuestionDifficulty[],
  language: Language,
): WorksheetBody | null {
  const isOpen = rows.some(({ lowest, difficulty }) => lowest < difficulty);
  const texts = new Map(task.questions.map(({ id, text }) => [id, text]));
  const make = new Columns<(typeof rows)[number]>(language);
  const columns = [
    make.text('question', widthFor([...texts.keys()]), ({ question }) => question),
    make.text('text', 70, ({ question }) => texts.get(question) ?? null),
    make.text('unit', 14, ({ unit }) => UNIT_NAMES[unit][language]),
    make.figure('difficulty', ({ difficulty }) => difficulty),
    ...(isOpen ? [{ ...make.figure('lowest', ({ lowest }) => lowest), width: 24 }] : []),
    { ...make.figure('discrimination', ({ discrimination }) => discrimination), width: 18 },
    make.yesNo('unanswered', ({ unanswered }) => unanswered),
  ];
  return rows.length === 0 ? null : bodyOf(columns, rows, 1);
}

/** Each run's score in two ways, for each check of the judgments. */
export function reliabilitySheet(task: ExportedTask, language: Language, nameOf: JudgeNamer): WorksheetBody | null {
  const checks = shownChecks(task.diagnostics ?? NO_RELIABILITY, nameOf);
  const rows = checks.flatMap((check) => check.runs.map((run) => ({ ...check, ...run })));
  const nameOfCheck = ({ check, ways }: ShownCheck): string =>
    `${RELIABILITY_CHECKS[check].title[language]} (${ways.map((way) => way[language]).join(' / ')})`;
  const make = new Columns<(typeof rows)[number]>(language);
  const columns = [
    make.text('check', 60, nameOfCheck),
    make.series(task, (row) => row),
    make.text('run', widthFor(task.runs.map(({ id }) => runLabel(task, id))), ({ id }) => runLabel(task, id)),
    make.figure('firstScore', ({ scores }) => scores[0]),
    make.figure('secondScore', ({ scores }) => scores[1]),
    make.figure('tau', ({ tau }) => tau),
  ];
  return rows.length === 0 ? null : bodyOf(columns, rows, 3);
}
