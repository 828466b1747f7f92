import { BLOCK_ELEMENTS } from './html.js';

const ID_ELEMENTS = ['docno', 'docid', 'id', 'identifiant'];
const TITLE_ELEMENTS = new Set(['title', 'titre', 'headline', 'head', 'hl', 'ti', 'doctitle']);
const TEXT_ELEMENTS = new Set(['text', 'texte', 'tx', 'contents', 'content', 'contenu']);
/** Leads, subheads, abstracts and captions, which a passage may quote too. */
const PROSE_ELEMENTS = /^(p|lead\d?|leadpara|lp|ld|st|chapo|chapeau|abstract|summary|graphic|caption)$/;
const INLINE_ELEMENTS = new Set(['a', 'b', 'i', 'u', 'em', 'strong', 'span', 'sub', 'sup', 'font', 'hi', 'small']);
/** In a document with no text element, all is text but these. */
const METADATA_ELEMENTS = /^(docid|docoldno|id|date|url|author|auteur|source)$/;
const MAX_OPEN = 50;

const ATTRIBUTE = /([\w:.-]+)\s*=\s*(?:"([^"<]*)"|'([^'<]*)'|([^\s"'<>]+))/g;
/** A tag's attributes must have values, so that "a<b and c>d" and <name@host> stay text. */
const MARKUP =
  /<(\/?)([A-Za-z][\w:.-]*)((?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)){0,100})\s*(\/?)>|<!--|<!\[CDATA\[|<[?!][A-Za-z][^<>]*>/g;

interface Tag {
  name: string;
  opens: boolean;
  /** Whether an end tag matches this start tag. */
  closed: boolean;
  attributes: string;
}
type Token = Tag | string;

export interface MarkupDocument {
  /** More than one means that two documents ran together. */
  ids: string[];
  title: string | null;
  text: string;
  extra: Record<string, string>;
}

/** Reads one element of SGML or XML, whatever tags it leaves open. Without `hasId`, it is a whole file. */
export function parseMarkup(markup: string, decode: (text: string) => string, hasId: boolean): MarkupDocument {
  const all = tokensOf(markup, decode);
  const first = all.findIndex((token) => typeof token !== 'string');
  const tokens = all.slice(first + 1);
  const attributes = attributesOf(all[first], decode);
  const names = new Set(tokens.map((token) => (typeof token === 'string' ? '' : token.name)));
  const idName = hasId ? ID_ELEMENTS.find((name) => attributes.has(name) || names.has(name)) : undefined;
  const givenId = attributes.get(idName ?? '');
  const fields = fieldsOf(tokens, names, givenId === undefined ? idName : undefined);

  const ids = fields.get('#id');
  const title = fields.get('#title');
  const text = fields.get('#text');
  const extra = new Map(attributes);
  for (const [name, parts] of fields) if (name[0] !== '#' && tidy(parts) !== '') extra.set(name, tidy(parts));
  for (const name of [idName ?? '', 'title', 'text']) extra.delete(name);
  // A second id, beside the DOCNO, must not take its place in the native form.
  if (extra.has('id')) extra.set('source_id', extra.get('id') ?? '').delete('id');
  return {
    ids: givenId === undefined ? (ids ?? []).join('').split('\0').slice(1) : [givenId],
    title: tidy(title).replace(/\s+/g, ' ') || (attributes.get('title') ?? null),
    text: tidy(text) || (attributes.get('text') ?? ''),
    extra: Object.fromEntries(extra),
  };
}

/** The text under `#id`, `#title`, `#text`, and under the name of each other element. */
function fieldsOf(tokens: readonly Token[], names: ReadonlySet<string>, idName?: string): Map<string, string[]> {
  const hasText = [...TEXT_ELEMENTS].some((name) => names.has(name));
  const fieldOf = (name: string, parent: Open | undefined): string | null => {
    if (name === idName && (parent === undefined || name !== 'id')) return '#id';
    if (parent?.field === '#text' && parent.name !== 'body') return null;
    if (TITLE_ELEMENTS.has(name)) return '#title';
    if (TEXT_ELEMENTS.has(name) || (name === 'body' && !hasText)) return '#text';
    if (parent !== undefined || name === 'body' || INLINE_ELEMENTS.has(name)) return null;
    return PROSE_ELEMENTS.test(name) || !(hasText || names.has('body') || METADATA_ELEMENTS.test(name))
      ? '#text'
      : name;
  };
  const fields = new Map<string, string[]>();
  const open: Open[] = [];
  let gap = '';
  const add = (text: string): void => {
    const field = open.at(-1)?.field ?? '#text';
    const parts = fields.get(field) ?? [];
    const joinsWords = /^[\p{L}\p{N}]/u.test(text) && /[\p{L}\p{N}.,;:!?]/u.test(parts.at(-1)?.slice(-1) ?? '');
    parts.push(gap === '\n' || joinsWords ? gap + text : text);
    fields.set(field, parts);
    gap = '';
  };
  for (const token of tokens) {
    if (typeof token === 'string') {
      add(token);
      continue;
    }
    const { name, opens, closed } = token;
    const before = open.at(-1);
    if (!opens) {
      const index = open.findLastIndex((one) => one.name === name);
      if (index >= 0) open.length = index;
    } else if (!INLINE_ELEMENTS.has(name)) {
      // An element that is never closed ends where another field starts.
      const isField = name === idName || TITLE_ELEMENTS.has(name) || TEXT_ELEMENTS.has(name);
      if (before?.closed === false && (isField || before.field !== '#text')) open.pop();
      const field = fieldOf(name, open.at(-1));
      if (field !== null && open.length < MAX_OPEN) open.push({ name, field, closed });
      if (field === '#id') add('\0');
    }
    if (before !== open.at(-1) || BLOCK_ELEMENTS.has(name)) gap = '\n';
    else if (!INLINE_ELEMENTS.has(name)) gap ||= ' ';
  }
  return fields;
}

interface Open {
  name: string;
  field: string;
  closed: boolean;
}

function tokensOf(markup: string, decode: (text: string) => string): Token[] {
  const tokens: Token[] = [];
  const unclosed = new Map<string, Tag[]>();
  const neverEnds = new Set<string>();
  let at = 0;
  MARKUP.lastIndex = 0;
  for (let found = MARKUP.exec(markup); found !== null; found = MARKUP.exec(markup)) {
    const [whole, slash, written, attributes = '', selfClosing] = found;
    const ending = whole === '<!--' ? '-->' : whole === '<![CDATA[' ? ']]>' : '';
    const end = neverEnds.has(ending) ? -1 : markup.indexOf(ending, MARKUP.lastIndex);
    if (end < 0) {
      neverEnds.add(ending);
      continue;
    }
    if (found.index > at) tokens.push(decode(markup.slice(at, found.index)));
    if (ending === ']]>') tokens.push(markup.slice(MARKUP.lastIndex, end));
    at = MARKUP.lastIndex = end + ending.length;
    if (written === undefined) continue;

    const name = written.slice(written.indexOf(':') + 1).toLowerCase();
    const tag = { name, opens: slash === '', closed: selfClosing === '/', attributes };
    const waiting = unclosed.get(name) ?? [];
    unclosed.set(name, waiting);
    tokens.push(tag);
    if (tag.closed) tokens.push({ ...tag, opens: false });
    else if (tag.opens) waiting.push(tag);
    else (waiting.pop() ?? tag).closed = true;
  }
  if (at < markup.length) tokens.push(decode(markup.slice(at)));
  return tokens;
}

function attributesOf(tag: Token | undefined, decode: (text: string) => string): Map<string, string> {
  const found = typeof tag === 'object' ? [...tag.attributes.matchAll(ATTRIBUTE)] : [];
  return new Map(
    found.map(([, name = '', double, single, bare]) => [
      name.toLowerCase().replace(/^xml:/, ''),
      decode(double ?? single ?? bare ?? ''),
    ]),
  );
}

/** Lines stay as they are; the blank space around tags becomes at most one empty line. */
function tidy(parts: readonly string[] = []): string {
  return parts
    .join('')
    .replace(/\n\s*\n/g, '\n\n')
    .trim();
}
