import ExcelJS from 'exceljs';

/** Each sheet's rows, as objects keyed by the header row. */
export async function readWorkbook(bytes: Buffer) {
  const workbook = await new ExcelJS.Workbook().xlsx.load(bytes);
  const sheets = {};
  workbook.eachSheet((sheet) => {
    const [headers, ...rows] = sheet.getSheetValues().slice(1);
    sheets[sheet.name] = rows.map((row) =>
      Object.fromEntries(Object.entries(headers).map(([at, name]) => [name, row?.[at]])),
    );
  });
  return sheets;
}
