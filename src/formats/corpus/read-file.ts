import { posix } from 'node:path';
import { splitObjects } from '../json.js';
import { readLines } from '../lines.js';
import { CORPUS_PROBLEMS } from '../messages/corpus.js';
import { type ReportProblem, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { readRecords } from '../table/records.js';
import { type FileFormat, headText } from './detect.js';
import { entityDecoder } from './entities.js';
import { checkLength, documentOf, type FoundDocument, keyOf } from './fields.js';
import type { CorpusFile } from './files.js';
import { htmlText } from './html.js';
import { jsonDocuments, listIn, squadDocuments } from './json.js';
import { parseMarkup } from './markup.js';
import { sgmlDocuments } from './sgml.js';

/** Throws `Unreadable`. A document that is not `wanted` may come with its id alone. */
export function documentsIn(
  file: CorpusFile,
  format: FileFormat,
  report: ReportProblem,
  wanted?: ReadonlySet<string>,
): AsyncIterable<FoundDocument> {
  const { source } = file;
  const head = headText(file);
  if (format === 'table') return tableDocuments(source, report);
  if (format === 'jsonl') return jsonDocuments(splitObjects(source, 'lines'), report, wanted);
  if (format === 'json') return jsonDocuments(splitObjects(source, listIn(head)), report, wanted);
  if (format === 'squad') return squadDocuments(splitObjects(source, listIn(head)), report);
  if (format === 'sgml') return sgmlDocuments(readLines(source), head, report);
  return wholeFile(file, format, report);
}

async function* wholeFile(
  { source, path }: CorpusFile,
  format: FileFormat,
  report: ReportProblem,
): AsyncGenerator<FoundDocument> {
  let content = '';
  for await (const { text } of readLines(source)) checkLength((content += `${text}\n`), 1);
  const name = path ?? posix.basename(source.name.replaceAll('\\', '/')).replace(/\.gz$/i, '');
  // The end of "LA010189.0001" is part of its name.
  const document = { id: name.replace(/\.[A-Za-z][A-Za-z\d]{0,7}$/, ''), title: null, extra: {}, line: 1 };
  if (format === 'html') yield { ...document, ...htmlText(content) };
  else if (format === 'xml') {
    const decode = entityDecoder(content, (entity) => report(CORPUS_PROBLEMS['entity-kept'](entity)));
    const { title, text, extra } = parseMarkup(content, decode, false);
    yield { ...document, title, text, extra };
  } else yield { ...document, text: content.trim() };
}

async function* tableDocuments(source: Source, report: ReportProblem): AsyncGenerator<FoundDocument> {
  const shape = { columns: ['id', 'title', 'text'], keepsOtherColumns: true };
  for await (const records of readRecords(source, shape, report)) {
    for (const { line, fields, isHeader } of records) {
      if (isHeader) {
        const names = fields.map(([name]) => name);
        if (keyOf('id', names) && keyOf('text', names)) continue;
        throw new Unreadable(CORPUS_PROBLEMS['unknown-corpus-format'](), line);
      }
      const record = Object.fromEntries(fields);
      const document = documentOf(record, line, report, (key) => String(record[key]));
      if (document) yield document;
    }
  }
}
