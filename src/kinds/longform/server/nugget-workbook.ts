import type { Readable } from 'node:stream';
import type { Question } from '../../../evaluation/model.js';
import { nuggetRecords } from '../../../formats/nuggets.js';
import type { Column } from '../../../outputs/workbook/sheet-content.js';
import { workbookOf } from '../../../outputs/workbook/write-sheets.js';

const COLUMNS: Column[] = [
  { header: 'question', width: 16 },
  { header: 'nugget', width: 12 },
  { header: 'text', width: 90, wrap: true },
  { header: 'importance', width: 14 },
  { header: 'weight', width: 12, format: '0.000' },
];

/** A workbook, since a spreadsheet would run a text of a TSV that starts with "=", and turn the id 1.10 into 1.1. */
export function nuggetWorkbook(title: string, questions: readonly Question[]): Readable {
  const rows = nuggetRecords(questions).map(({ question, nugget, text, importance, weight }) => [
    question,
    nugget,
    text,
    importance,
    weight ?? null,
  ]);
  return workbookOf(title, [{ name: 'nuggets', columns: COLUMNS, frozenColumns: 2, rows }]);
}
