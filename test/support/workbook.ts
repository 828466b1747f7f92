/** Each sheet's rows, as objects keyed by the header row. */
export async function readWorkbook(bytes: Buffer) {
  const ExcelJS = globalThis.requireUnsandboxed('exceljs');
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

/** The workbook, with the rows of one sheet replaced. */
export async function editRows(bytes: Buffer, name: string, edit: (rows) => object[]) {
  const before = (await readWorkbook(bytes))[name];
  const after = edit(before);
  // Outside Jest's sandbox, exceljs would not take this file's arrays for arrays.
  const { default: ExcelJS } = await import('exceljs');
  const workbook = await new ExcelJS.Workbook().xlsx.load(bytes);
  const sheet = workbook.getWorksheet(name);
  for (let at = 0; at < Math.max(before.length, after.length); at++) {
    sheet.getRow(at + 2).values = Object.keys(before[0]).map((header) => after[at]?.[header] ?? null);
  }
  return Buffer.from(await workbook.xlsx.writeBuffer());
}
