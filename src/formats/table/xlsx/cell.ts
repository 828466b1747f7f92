import { format, isDateFormat } from 'numfmt';
import type { Finding } from '../../messages/catalog.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import type { LoadedWorkbook, StoredCell } from './model.js';

export interface ShownCell {
  text: string;
  number?: number;
  note?: Finding;
}

/** The reader's computer decides how these look. */
const SYSTEM_DATE = /\[\$-(F800|x-sysdate)\]/i;
const DAYS_FROM_1900_TO_1904 = 1462;

/** Such as `B3`. Rows count from 1, and columns from 0. */
export function addressOf(row: number, column: number): string {
  let letters = '';
  for (let rest = column; rest >= 0; rest = Math.floor(rest / 26) - 1) {
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  }
  return `${letters}${row}`;
}

export function showCell(cell: StoredCell, address: string, workbook: LoadedWorkbook): ShownCell {
  switch (cell.type) {
    case 'text':
      return { text: cell.text.replace(/\r\n?/g, '\n') };
    case 'error':
      return { text: cell.text, note: READING_PROBLEMS['cell-error'](address, cell.text) };
    case 'uncalculated':
      return { text: '=', note: READING_PROBLEMS['formula-without-value'](address) };
    case 'number':
      return showNumber(cell.number, cell.format, address, workbook);
  }
}

function showNumber(stored: number, ownCode: string, address: string, workbook: LoadedWorkbook): ShownCell {
  const number = Number(stored.toPrecision(15));
  const regional = SYSTEM_DATE.test(ownCode);
  const code = regional ? `yyyy-mm-dd${Number.isInteger(number) ? '' : ' hh:mm'}` : ownCode;
  if (isDateFormat(code)) {
    const shift = workbook.date1904 && !/\[[hms]+\]/i.test(code) ? DAYS_FROM_1900_TO_1904 : 0;
    const text = format(code, stored + shift, { throws: false, invalid: String(number) });
    const inUnknownLanguage = /mmm|ddd/i.test(code) && !code.includes('[$-');
    return regional || inUnknownLanguage ? { text, note: READING_PROBLEMS['regional-date'](address, text) } : { text };
  }
  // In the general format the column's width decides how many digits show, so all are taken.
  const digits = String(number);
  const text = /^(general|@)$/i.test(code) ? digits : format(code, number, { throws: false, invalid: digits });
  return { text, number, ...(Math.abs(number) >= 1e15 && { note: READING_PROBLEMS['rounded-number'](address, text) }) };
}
