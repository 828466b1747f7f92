import { access, constants, stat } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { MODEL_ROLE } from '../../../evaluation/model-labels.js';
import { fileSource } from '../../../formats/disk.js';
import { printable } from '../../../formats/messages/catalog.js';
import { type NativeRecord, writeTable } from '../../../formats/native.js';
import { ProblemList } from '../../../formats/report.js';
import { readTable } from '../../../formats/table/table.js';
import { CliRefusal } from '../../output.js';
import { cannotWrite } from '../file-failure.js';
import { bytesWrittenBy, replaceFile } from '../write-file.js';

const REQUIRED = ['question', 'judge', 'role'];

export const asTsv = (rows: readonly NativeRecord[]): string => writeTable(rows, REQUIRED, 'tsv');

/** Refuses a file that cannot be written, or that holds anything but this model's labels. Returns how many rows it has. */
export async function checkLabelsFile(path: string, model: string): Promise<number> {
  // A CSV that is safe to open in a spreadsheet would change the answers that start with a minus sign.
  if (['.csv', '.json'].includes(extname(path).toLowerCase())) {
    throw new CliRefusal({
      en: '--out takes a .tsv, .jsonl or .xlsx file.',
      fr: '--out prend un fichier .tsv, .jsonl ou .xlsx.',
    });
  }
  const found = await stat(path).catch(() => null);
  if (found?.isDirectory()) throw cannotWrite(path, { code: 'EISDIR' });
  if (!found)
    await access(dirname(path), constants.W_OK).catch((failure) => Promise.reject(cannotWrite(path, failure)));
  if (!found?.isFile() || found.size === 0) return 0;
  const shape = { columns: REQUIRED, keepsOtherColumns: true };
  const { complete, rows } = await readTable(fileSource(path), shape, new ProblemList(path));
  const isOwn = rows.every((row) => row.text('role') === MODEL_ROLE && row.text('judge') === model);
  if (complete && isOwn && rows.length > 0) return rows.length;
  throw new CliRefusal({
    en: `${printable(path)} holds something other than this model’s labels, which would be lost. Give --out another name.`,
    fr: `${printable(path)} contient autre chose que les jugements de ce modèle, et serait perdu. Donnez un autre nom à --out.`,
  });
}

async function asWorkbook(records: readonly NativeRecord[]): Promise<Buffer> {
  const { writeSheets } = await import('../../../outputs/workbook/write-sheets.js');
  const names = Object.keys(records[0] ?? {}).filter((name) => records.some((record) => record[name] != null));
  const columns = names.map((header) => ({ header, width: header === 'reason' ? 70 : 20, wrap: true }));
  const rows = records.map((record) => names.map((name) => String(record[name] ?? '') || null));
  return bytesWrittenBy((output) =>
    writeSheets('Palmares', [{ name: 'judgments', columns, frozenColumns: 1, rows }], output),
  );
}

export async function writeLabelsFile(path: string, rows: readonly NativeRecord[]): Promise<void> {
  const extension = extname(path).toLowerCase();
  if (extension === '.xlsx') return replaceFile(path, await asWorkbook(rows));
  await replaceFile(path, extension === '.jsonl' ? writeTable(rows, REQUIRED, 'jsonl') : asTsv(rows));
}
