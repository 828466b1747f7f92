import type ExcelJS from 'exceljs';
import { format, isDateFormat } from 'numfmt';
import type { Finding } from '../../messages/catalog.js';
import { READING_PROBLEMS } from '../../messages/reading.js';
import type { LoadedWorkbook } from './load.js';

export interface ShownCell {
  text: string;
  number?: number;
  note?: Finding;
}

/** The formats that a workbook names by number alone. */
const BUILT_IN: Record<string, string> = {
  ...{ 1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?', 13: '# ??/??' },
  ...{ 15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy', 18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss' },
  ...{ 37: '#,##0;(#,##0)', 38: '#,##0;(#,##0)', 39: '#,##0.00;(#,##0.00)', 40: '#,##0.00;(#,##0.00)' },
  ...{ 45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0' },
};
/** Short dates, then East Asian ones: the reader's computer decides how they look. */
const REGIONAL_DATE = /^(14|22|2[7-9]|3[0-6]|5[0-8])$/;
const SYSTEM_DATE = /\[\$-(F800|x-sysdate)\]/i;
const DAYS_FROM_1900_TO_1904 = 1462;

export function showCell(cell: ExcelJS.Cell, workbook: LoadedWorkbook): ShownCell {
  const { address, value } = cell;
  const isFormula = typeof value === 'object' && value !== null && ('formula' in value || 'sharedFormula' in value);
  // The value object leaves out a result of 0 or false.
  const content = (isFormula ? cell.result : value) as ExcelJS.CellValue;
  if (content === null || content === undefined) {
    return isFormula ? { text: '=', note: READING_PROBLEMS['formula-without-value'](address) } : { text: '' };
  }
  if (typeof content === 'string') return { text: content.replace(/\r\n?/g, '\n') };
  if (typeof content === 'boolean') return { text: content ? 'TRUE' : 'FALSE' };
  if (typeof content === 'number' && Number.isFinite(content)) return showNumber(content, cell, workbook);
  if (typeof content === 'object' && 'richText' in content) {
    return {
      text: content.richText
        .map(({ text }) => text ?? '')
        .join('')
        .replace(/\r\n?/g, '\n'),
    };
  }
  const text = typeof content === 'object' && 'error' in content ? content.error : '#VALUE!';
  return { text, note: READING_PROBLEMS['cell-error'](address, text) };
}

function showNumber(stored: number, { address, numFmt }: ExcelJS.Cell, workbook: LoadedWorkbook): ShownCell {
  const id = (numFmt as string | undefined) ?? '0';
  const number = Number(stored.toPrecision(15));
  const own = workbook.formats.get(id);
  const regional = own === undefined ? REGIONAL_DATE.test(id) : SYSTEM_DATE.test(own);
  const code = regional ? `yyyy-mm-dd${Number.isInteger(number) ? '' : ' hh:mm'}` : (own ?? BUILT_IN[id] ?? 'General');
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
