import { isAscii, isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import iconv from 'iconv-lite';
import { chunksOf, streamOf } from '../archive/bytes.js';
import { type Line, readLines } from '../lines.js';
import { CORPUS_PROBLEMS } from '../messages/corpus.js';
import { type Report, Unreadable } from '../report.js';
import type { Source } from '../source.js';
import { readRecords } from '../table/records.js';
import { type FileFormat, headText } from './detect.js';
import { entityDecoder } from './entities.js';
import { checkLength, documentOf, type FoundDocument, keyOf } from './fields.js';
import type { CorpusFile } from './files.js';
import { htmlText } from './html.js';
import { jsonDocuments, splitObjects, squadDocuments } from './json.js';
import { parseMarkup } from './markup.js';
import { sgmlDocuments } from './sgml.js';

const XML_ENCODING = /^\s*<\?xml[^<>]*\sencoding\s*=\s*["']([^"']+)/i;
const HTML_ENCODING = /<meta\s[^<>]*charset\s*=\s*["']?([\w:-]+)/i;

/** Throws `Unreadable`. */
export function documentsIn(file: CorpusFile, format: FileFormat, report: Report): AsyncIterable<FoundDocument> {
  const head = headText(file.head);
  if (format === 'table') return tableDocuments(file.source, report);
  const declared = XML_ENCODING.exec(head) ?? (format === 'html' ? HTML_ENCODING.exec(head) : null);
  const lines = linesOf(file, declared?.[1], report);
  if (format === 'jsonl') return jsonDocuments(lines, report);
  if (format === 'json') return jsonDocuments(splitObjects(lines, head), report);
  if (format === 'squad') return squadDocuments(splitObjects(lines, head), report);
  if (format === 'sgml') return sgmlDocuments(lines, head, report);
  return wholeFile(file, format, lines, report);
}

/** A declaration often outlives a conversion to UTF-8, so bytes that are plainly UTF-8 win over it. */
function linesOf({ source, head }: CorpusFile, declared: string | undefined, report: Report): AsyncIterable<Line> {
  if (declared === undefined || /^(utf|ucs|unicode|(us-)?ascii)/i.test(declared)) return readLines(source, report);
  if (!iconv.encodingExists(declared)) throw new Unreadable(CORPUS_PROBLEMS['unknown-declared-encoding'](declared), 1);
  const wholeCharacters = head.subarray(0, head.findLastIndex((byte) => byte < 0x80) + 1);
  const isUnicode = head.includes(0) || (!isAscii(wholeCharacters) && isUtf8(wholeCharacters));
  if (isUnicode || source.hints?.encoding || /^(iso.?8859.?1|latin.?1|(windows|cp).?1252)$/i.test(declared)) {
    return readLines(source, (finding, line) => finding.code !== 'legacy-encoding' && report(finding, line));
  }
  async function* asUtf8(encoding: iconv.Encoding): AsyncGenerator<Buffer> {
    const decoder = iconv.getDecoder(encoding);
    for await (const chunk of chunksOf(source)) yield Buffer.from(decoder.write(chunk));
    yield Buffer.from(decoder.end() ?? '');
  }
  return readLines({ name: source.name, open: () => streamOf(asUtf8(declared)) }, report);
}

async function* wholeFile(
  { source, path }: CorpusFile,
  format: FileFormat,
  lines: AsyncIterable<Line>,
  report: Report,
): AsyncGenerator<FoundDocument> {
  let content = '';
  for await (const { text } of lines) checkLength((content += `${text}\n`), 1);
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

async function* tableDocuments(source: Source, report: Report): AsyncGenerator<FoundDocument> {
  const shape = { columns: ['id', 'title', 'text'], keepsOtherColumns: true };
  for await (const { line, fields, isHeader } of readRecords(source, shape, report)) {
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
