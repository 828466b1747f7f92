import { text } from 'node:stream/consumers';
import { SaxesParser } from 'saxes';
import type { Zip } from '../../archive/zip-reader.js';

/** The names of the sheets that are a chart. hucre refuses a workbook unless it is told to skip them. */
export async function chartSheetsOf(zip: Zip): Promise<string[]> {
  if (!zip.paths.some((path) => path.startsWith('xl/chartsheets/'))) return [];
  const relationships = await elementsOf(zip, 'xl/_rels/workbook.xml.rels');
  const chartIds = new Set(relationships.filter(({ Type }) => Type?.endsWith('/chartsheet')).map(({ Id }) => Id));
  const elements = await elementsOf(zip, 'xl/workbook.xml');
  return elements.filter((element) => chartIds.has(element['r:id'])).flatMap(({ name }) => name ?? []);
}

/** The attributes of each element of a part. */
async function elementsOf(zip: Zip, path: string): Promise<Record<string, string>[]> {
  const source = zip.file(path, path);
  if (source === null) return [];
  const elements: Record<string, string>[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ attributes }) => elements.push(attributes));
  parser.write(await text(await source.open())).close();
  return elements;
}
