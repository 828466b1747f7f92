import type ExcelJS from 'exceljs';

/** On first use: it would add almost half a second to every start. */
export async function loadExcel(): Promise<typeof ExcelJS> {
  return (await import('exceljs')).default;
}
