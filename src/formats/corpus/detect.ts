import iconv from 'iconv-lite';
import { encodingOf } from '../encoding.js';
import { keyOf } from './fields.js';
import type { CorpusFile } from './files.js';

/** Files that hold many documents, each with its id. */
const COLLECTIONS = ['sgml', 'jsonl', 'json', 'squad', 'table'] as const;
/** `html`, `xml` and `text` are one document a file. `other` is a table without documents, or a DTD. */
export type FileFormat = (typeof COLLECTIONS)[number] | 'html' | 'xml' | 'text' | 'other' | 'binary';

const DOCUMENT_ELEMENTS = ['doc', 'document', 'article', 'record', 'item', 'entry', 'page', 'passage'];
const ID_ATTRIBUTE = String.raw`\s(?:xml:)?(?:id|docno|docid)\s*=`;
const HTML_ELEMENTS = /^(html|head|body|title|meta|link|script|style|div|p|h[1-6]|table|center|ul|span|a|b|br|font)$/i;
// eslint-disable-next-line no-control-regex -- these are the first bytes of binary formats
const BINARY_SIGNATURE = /^(%PDF-|%!PS|\{\\rtf|PK\x03\x04|GIF8[79]a|\x89PNG|\xFF\xD8\xFF|\xD0\xCF\x11\xE0)/;

export function isCollection(format: FileFormat): boolean {
  return (COLLECTIONS as readonly string[]).includes(format);
}

/** Good enough to tell formats apart; the file is decoded with care when it is read. */
export function headText({ head, source }: CorpusFile): string {
  const encoding = encodingOf(head, source.hints?.encoding);
  return iconv.decode(head, iconv.encodingExists(encoding) ? encoding : 'utf-8');
}

/** The content decides. A name only keeps a broken table or JSON file from being taken for prose. */
export function formatOf(file: CorpusFile): FileFormat {
  const { head, path, source } = file;
  if (BINARY_SIGNATURE.test(head.toString('latin1', 0, 8))) return 'binary';
  const text = headText(file).trimStart();
  const name = (path ?? source.name).replace(/\.gz$/i, '');
  const root = text.startsWith('<') ? rootOf(text) : null;
  if (root !== null) {
    if (root === 'html') return 'html';
    if (root === 'svg') return 'binary';
    if (documentElementOf(text) !== null) return 'sgml';
    return HTML_ELEMENTS.test(root) ? 'html' : 'xml';
  }
  if (/^(\[\s*)?\{\s*"|^\[\s*\]\s*$/.test(text)) return jsonFormatOf(text);
  if (/^[ \t]*<doc>\s*<doc(no|id)>/im.test(text)) return 'sgml';
  // eslint-disable-next-line no-control-regex -- control characters are what is being counted
  const controls = text.replace(/[^\0-\x08\x0E-\x19\x1C-\x1F]+/g, '');
  if (controls.includes('\0') || controls.length > 2 + text.length / 100) return 'binary';
  const isTable = path === null || /\.[ct]sv$/i.test(name);
  if (text.split(/\r\n?|\n/, isTable ? 10 : 1).some(isHeader)) return 'table';
  if (text !== '' && /\.(jsonl?|ndjson)$/i.test(name)) return 'jsonl';
  if (/\.([ct]sv|dtd|ent|css|js)$/i.test(name)) return 'other';
  return /\.html?$/i.test(name) ? 'html' : 'text';
}

/** The name of the element that holds each document: one of the usual ones, with an id. */
export function documentElementOf(head: string): string | null {
  const hasId = (name: string): boolean => {
    const start = new RegExp(`<${name}(\\s[^<>]*)?>`, 'i').exec(head);
    if (start === null) return false;
    const rest = head.slice(start.index);
    return new RegExp(ID_ATTRIBUTE, 'i').test(start[0]) || /<(docno|docid|id|identifiant)\s*>/i.test(rest);
  };
  // The outermost one, unless it is only a root around <doc> elements.
  const position = (name: string): number => (name === 'doc' ? -1 : head.search(new RegExp(`<${name}[\\s>]`, 'i')));
  return DOCUMENT_ELEMENTS.filter(hasId).sort((a, b) => position(a) - position(b))[0] ?? null;
}

/** The key of the list of documents or articles, in a JSON object that wraps one. */
export function wrapperKeyOf(head: string): string | null {
  const found = /"(data|documents|docs|corpus)"\s*:\s*\[\s*\{/.exec(head);
  if (found === null || !head.trimStart().startsWith('{')) return null;
  // A document may have such a list among its own fields.
  const keys = [...head.matchAll(/"(\w+)"\s*:/g)].filter(({ index }) => index < found.index).map(([, key = '']) => key);
  return keyOf('text', keys) === undefined && keyOf('id', keys) === undefined ? (found[1] ?? null) : null;
}

function jsonFormatOf(head: string): FileFormat {
  const isWrapped = wrapperKeyOf(head) !== null;
  if ((isWrapped || head.startsWith('[')) && /"paragraphs"\s*:\s*\[\s*\{/.test(head)) return 'squad';
  const isSpread = /^\{\s*?[\r\n]|^[^\r\n]*[,[][ \t]*[\r\n]\s*"/.test(head);
  return isWrapped || isSpread || head.startsWith('[') ? 'json' : 'jsonl';
}

function rootOf(head: string): string | null {
  if (/^(<\?xml[^<>]*>\s*)?<!doctype\s+html/i.test(head)) return 'html';
  const bare = head.replace(/<!--[^]*?(-->|$)/g, '');
  return /<([A-Za-z][\w:.-]*)(?:\s[^<>]*)?\/?>/.exec(bare)?.[1]?.toLowerCase() ?? null;
}

function isHeader(line: string): boolean {
  const cells = line.split(/[\t,;|]/);
  return keyOf('id', cells) !== undefined && keyOf('text', cells) !== undefined;
}
