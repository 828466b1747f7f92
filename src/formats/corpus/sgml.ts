import type { Line } from '../lines.js';
import { CORPUS_PROBLEMS } from '../messages/corpus.js';
import { type ReportProblem, Unreadable } from '../report.js';
import { documentElementOf } from './detect.js';
import { entityDecoder } from './entities.js';
import { checkLength, type FoundDocument } from './fields.js';
import { htmlText } from './html.js';
import { parseMarkup } from './markup.js';

/** Where the page starts, in a document of TREC's web collections. */
const WEB_PAGE = /(?<=<\/dochdr>)|<!doctype html|<html[\s>]/i;

/** TREC and CLEF SGML, and XML of the same shape. */
export async function* sgmlDocuments(
  lines: AsyncIterable<Line>,
  head: string,
  report: ReportProblem,
): AsyncGenerator<FoundDocument> {
  const element = documentElementOf(head) ?? 'doc';
  let line = 1;
  const decode = entityDecoder(head, (entity) => report(CORPUS_PROBLEMS['entity-kept'](entity), line));
  for await (const { number, text: markup } of splitElements(lines, element, report)) {
    line = number;
    const pageAt = markup.includes('<![CDATA[') && !/<dochdr>/i.test(markup) ? -1 : markup.search(WEB_PAGE);
    const { ids, ...document } = parseMarkup(pageAt < 0 ? markup : markup.slice(0, pageAt), decode, true);
    if (pageAt >= 0) {
      const page = htmlText(markup.slice(pageAt));
      const before = /<dochdr>/i.test(markup) ? '' : document.text;
      Object.assign(document, { title: document.title ?? page.title, text: `${before}\n${page.text}`.trim() });
    }
    const [id = ''] = ids;
    if (ids.length > 1) report(CORPUS_PROBLEMS['document-not-opened'](element), line);
    else if (id.trim() === '') report(CORPUS_PROBLEMS['document-without-id'](), line);
    else yield { id, ...document, line };
  }
}

/** Cuts out each document, without its end tag. The next start tag also ends one. Throws `Unreadable`. */
async function* splitElements(
  lines: AsyncIterable<Line>,
  element: string,
  report: ReportProblem,
): AsyncGenerator<Line> {
  const marks = new RegExp(`<${element}(?=[\\s>]|$)|</${element}\\s*>|<docno>|<!--|-->|<!\\[CDATA\\[|\\]\\]>`, 'gi');
  let document: Line | null = null;
  /** A comment between documents, or a CDATA section. */
  let hidden: { until: string; line: number } | null = null;
  let usesEndTags = false;
  for await (const { number, text } of lines) {
    let start = 0;
    for (const { 0: written, index } of text.includes('<') || hidden ? text.matchAll(marks) : []) {
      const mark = written.toLowerCase();
      // A CDATA section that is never closed must not swallow the documents that follow.
      const endsAnyway = document !== null && mark.startsWith('</') && text.trim() === written;
      if (hidden !== null && mark !== hidden.until && !endsAnyway) continue;
      hidden = null;
      if (mark === '<![cdata[') hidden = { until: ']]>', line: number };
      else if (mark === '<!--' && document === null) hidden = { until: '-->', line: number };
      else if (mark === '<docno>' && document === null) report(CORPUS_PROBLEMS['document-not-opened'](element), number);
      else if (mark === `<${element}` || mark.startsWith('</')) {
        if (document !== null) yield { number: document.number, text: document.text + text.slice(start, index) };
        usesEndTags ||= mark.startsWith('</');
        document = mark.startsWith('</') ? null : { number, text: '' };
        start = index;
      }
    }
    if (document !== null) checkLength((document.text += `${text.slice(start)}\n`), document.number);
  }
  const isCut = document !== null && usesEndTags && !/^<[^<>]*\/>/.test(document.text);
  if (isCut || hidden) throw new Unreadable(CORPUS_PROBLEMS['document-cut-short'](), document?.number ?? hidden?.line);
  if (document !== null) yield document;
}
