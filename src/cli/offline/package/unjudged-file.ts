import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { csvFile, csvLine } from '../../../evaluation/csv.js';
import { fileSource } from '../../../formats/disk.js';
import { printable } from '../../../formats/messages/catalog.js';
import { type NativeRecord, writeTable } from '../../../formats/native.js';
import { ProblemList } from '../../../formats/report.js';
import { readTable } from '../../../formats/table/table.js';
import { kindOf } from '../../../kinds/index.js';
import type { JudgmentTable } from '../../../kinds/judgment-table.js';
import { CliRefusal } from '../../output.js';
import type { Scored } from '../scored.js';
import { bytesWrittenBy, replaceFile } from '../write-file.js';

const WIDTHS: Record<string, number> = {
  question_text: 44,
  known_classes: 60,
  answer: 28,
  passage: 60,
  text_a: 70,
  text_b: 70,
};

async function contentOf(
  rows: readonly NativeRecord[],
  { columns: usual, toFill }: JudgmentTable,
  extension: string,
): Promise<string | Buffer> {
  const names = rows[0] ? Object.keys(rows[0]) : [...usual];
  const cells = rows.map((row) => names.map((name) => String(row[name] ?? '') || null));
  if (extension === '.csv') return csvFile([names, ...cells].map(csvLine));
  if (extension === '.json') return `${JSON.stringify(rows, null, 1)}\n`;
  const required = names.filter((name) => name === 'question' || name in toFill);
  if (extension !== '.xlsx') return writeTable(rows, required, extension === '.jsonl' ? 'jsonl' : 'tsv');
  const { writeSheets } = await import('../../../outputs/workbook/write-sheets.js');
  const columns = names.map((header) => ({
    header,
    width: WIDTHS[header] ?? 16,
    wrap: true,
    toFill: header in toFill,
    ...(toFill[header] && { choices: `"${toFill[header].join(',')}"` }),
  }));
  return bytesWrittenBy((output) =>
    writeSheets('Palmares', [{ name: 'judgments', columns, frozenColumns: 1, rows: cells }], output),
  );
}

/** Only an earlier such table, in which nobody has written yet, can be replaced. */
async function refuseToLoseWork(path: string, { toFill }: JudgmentTable): Promise<void> {
  const filled = Object.keys(toFill);
  const found = await stat(path).catch(() => null);
  if (!found?.isFile() || found.size === 0) return;
  const { complete, columns, rows } = await readTable(
    fileSource(path),
    { columns: ['question', ...filled], keepsOtherColumns: true },
    new ProblemList(path),
  );
  const isBlank = rows.every((row) => filled.every((name) => row.text(name) === null));
  if (complete && isBlank && (rows.length === 0 || columns.has('question_text'))) return;
  throw new CliRefusal({
    en: `${printable(path)} holds labels or other work, which would be lost. Give it to --judgments, and give --unjudged another name.`,
    fr: `${printable(path)} contient des jugements ou un autre travail, qui seraient perdus. Donnez-le à --judgments, et donnez un autre nom à --unjudged.`,
  });
}

/** What the new runs leave to judge, on the sample if there is one, as a judgments table to fill in. Returns its number of rows. */
export async function writeUnjudged(path: string, scored: Scored): Promise<number> {
  const table = kindOf(scored.kind).itemType?.table;
  if (!table) return 0;
  await refuseToLoseWork(path, table);
  const sample = scored.sampledQuestions && new Set<unknown>(scored.sampledQuestions);
  const rows = table.unjudged(scored.input).filter(({ question }) => sample?.has(question) ?? true);
  await replaceFile(path, await contentOf(rows, table, extname(path).toLowerCase()));
  return rows.length;
}
