import type { Writable } from 'node:stream';
import type { Scale } from '../../evaluation/judging.js';
import type { Language } from '../../evaluation/language.js';
import { type Cell, type WorksheetContent, writeSheets } from '../workbook/write-sheets.js';
import { LABEL, partsOf, type RowContext, SCALE, type WorkbookLayout, type WorkbookRow } from './columns.js';
import { FIRST_INSTRUCTION, LAST_INSTRUCTION, REFERENCE_PREFIX, SHEETS, WORDS } from './wording.js';

export interface WorkbookQuestion extends Omit<RowContext, 'language'> {
  rows: WorkbookRow[];
}

/** A judge's work to take away. It has no place for a team, a run, a rank or another judge's label. */
export interface WorkbookContent {
  reference: string;
  task: string;
  judge: string;
  until: Date;
  guidelines: string;
  layout: WorkbookLayout;
  questions: WorkbookQuestion[];
}

function* itemRows({ questions, layout }: WorkbookContent, language: Language): Generator<Cell[]> {
  let number = 0;
  for (const { rows, ...context } of questions) {
    for (const row of layout.inReadingOrder(rows, language)) {
      yield [++number, ...layout.columns.map((column) => column.textOf(row, { ...context, language }))];
    }
  }
}

function instructionSheet(content: WorkbookContent, language: Language): WorksheetContent {
  const guidelines = content.guidelines
    .split(/\n\s*\n/)
    .flatMap(partsOf)
    .filter(Boolean);
  return {
    name: SHEETS.instructions[language],
    frozenColumns: 0,
    columns: [
      { header: WORDS.task[language], width: 30, wrap: true },
      { header: content.task, width: 110, wrap: true },
    ],
    rows: [
      [WORDS.judge[language], content.judge],
      [WORDS.until[language], `${content.until.toISOString().slice(0, 16).replace('T', ' ')} UTC`],
      [WORDS.reference[language], REFERENCE_PREFIX + content.reference],
      ...[FIRST_INSTRUCTION, ...content.layout.instructions, LAST_INSTRUCTION].map((texts) =>
        texts.map((text) => text[language]),
      ),
      ...guidelines.map((part, index) => [index === 0 ? WORDS.guidelines[language] : null, part]),
    ],
  };
}

function scalesIn({ questions }: WorkbookContent, language: Language): Scale[] {
  const scales = questions.flatMap(({ rows }) => rows.map(({ scale }) => scale));
  return [...new Map(scales.map((scale) => [scale.title[language], scale])).values()];
}

const mostCategories = (scales: readonly Scale[]): number =>
  Math.max(1, ...scales.map(({ categories }) => categories.length));

function itemSheet(content: WorkbookContent, language: Language): WorksheetContent {
  // Sorting moves cells but not their drop-downs, so each one finds its list by what its row asks.
  const { columns } = content.layout;
  const scaleCell = `$${String.fromCharCode('B'.charCodeAt(0) + columns.indexOf(SCALE))}2`;
  const lists = SHEETS.lists[language];
  const choices = `OFFSET(${lists}!$A$2,0,MATCH(${scaleCell},${lists}!$1:$1,0)-1,${mostCategories(scalesIn(content, language))})`;
  return {
    name: SHEETS.items[language],
    frozenColumns: 2,
    columns: [
      { header: WORDS.number[language], width: 8, format: '0' },
      ...columns.map((column) => ({
        ...column,
        header: column.header[language],
        ...(column === LABEL && { choices }),
      })),
    ],
    rows: itemRows(content, language),
  };
}

function documentSheets({ questions, layout }: WorkbookContent, language: Language): WorksheetContent[] {
  const texts = questions.flatMap(({ rows, ...context }) =>
    rows.flatMap(({ item }) => layout.textsOf(item, { ...context, language })),
  );
  const rows = [...new Map(texts.map((text) => [`${text.id} ${text.title}`, text])).values()]
    .sort((a, b) => a.id.localeCompare(b.id, language, { numeric: true }))
    .flatMap(({ id, title, text }) => partsOf(text).map((part) => [id, title, part]));
  const columns = [
    { header: WORDS.document[language], width: 20 },
    { header: WORDS.title[language], width: 30, wrap: true },
    { header: WORDS.text[language], width: 130, wrap: true },
  ];
  return rows.length === 0 ? [] : [{ name: SHEETS.documents[language], frozenColumns: 1, columns, rows }];
}

function listSheet(content: WorkbookContent, language: Language): WorksheetContent {
  const scales = scalesIn(content, language);
  return {
    name: SHEETS.lists[language],
    frozenColumns: 0,
    columns: scales.map(({ title }) => ({ header: title[language], width: 18 })),
    rows: Array.from({ length: mostCategories(scales) }, (_, index) =>
      scales.map(({ categories }) => categories[index]?.title[language] ?? null),
    ),
  };
}

export function writeOfflineWorkbook(content: WorkbookContent, language: Language, output: Writable): Promise<void> {
  const sheets = [instructionSheet, itemSheet, documentSheets, listSheet].flatMap((sheet) => sheet(content, language));
  return writeSheets(content.task, sheets, output);
}
