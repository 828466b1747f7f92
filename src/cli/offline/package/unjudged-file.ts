import { extname } from 'node:path';
import { csvFile, csvLine } from '../../../evaluation/csv.js';
import type { JudgedTask } from '../../../evaluation/judge-responses.js';
import { itemKey } from '../../../evaluation/keys.js';
import { LABELS } from '../../../evaluation/model.js';
import { writeTable } from '../../../formats/native.js';
import { bytesWrittenBy, replaceFile } from '../write-file.js';

const WIDTHS = {
  question: 12,
  question_text: 44,
  unit: 10,
  document: 18,
  answer: 28,
  passage: 60,
  label: 14,
  class: 16,
};
const COLUMNS = Object.keys(WIDTHS) as (keyof typeof WIDTHS)[];
type Row = Record<keyof typeof WIDTHS, string | null>;

/** An answer comes with its passage, which a judge needs and which is no part of the item. */
function rowsOf({ questions, runs }: JudgedTask): Row[] {
  const rows = new Map<string, Row>();
  for (const { question } of questions) {
    for (const { response, units } of runs.flatMap((run) => (run.later && run.byQuestion.get(question.id)) || [])) {
      for (const { item, label } of Object.values(units)) {
        if (item === null || label !== null || rows.has(itemKey(item, question.type))) continue;
        rows.set(itemKey(item, question.type), {
          ...{ question: question.id, question_text: question.text, unit: item.unit, document: item.document },
          ...{ answer: item.answer, passage: response.passage, label: '', class: '' },
        });
      }
    }
  }
  return [...rows.values()];
}

async function contentOf(rows: readonly Row[], extension: string): Promise<string | Buffer> {
  const cells = rows.map((row) => COLUMNS.map((column) => row[column] || null));
  if (extension === '.csv') return csvFile([COLUMNS, ...cells].map(csvLine));
  if (extension === '.json') return `${JSON.stringify(rows, null, 1)}\n`;
  if (extension !== '.xlsx')
    return writeTable(rows, ['question', 'unit', 'label', 'class'], extension === '.jsonl' ? 'jsonl' : 'tsv');
  const { writeSheets } = await import('../../../formats/workbook/write-sheets.js');
  const columns = COLUMNS.map((header) => ({
    ...{ header, width: WIDTHS[header], wrap: true, toFill: header === 'label' || header === 'class' },
    ...(header === 'label' && { choices: `"${LABELS.join(',')}"` }),
  }));
  return bytesWrittenBy((output) =>
    writeSheets('Palmares', [{ name: 'judgments', columns, frozenColumns: 1, rows: cells }], output),
  );
}

/** What the new runs leave to judge, as a judgments table without labels. Returns its number of rows. */
export async function writeUnjudged(path: string, task: JudgedTask): Promise<number> {
  const rows = rowsOf(task);
  await replaceFile(path, await contentOf(rows, extname(path).toLowerCase()));
  return rows.length;
}
