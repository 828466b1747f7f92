import { groupBy } from '../../../../../src/evaluation/collections';
import { findPassage, searchable, type SearchableText, type Span } from '../../../judging/logic/highlight';
import { type CitedDocument, type ViewItem, wholeText } from './question-view';

/** The passages of one document that overlap, and the text that they cover together. */
export interface Extract {
  text: string;
  /** Each with its place in `text`. */
  passages: (Span & { item: ViewItem })[];
  /** The document is there, and this text is not in it. */
  missing: boolean;
}

/** Each value joins the first set whose head it is close to, or else starts one. */
export function cluster<Value>(values: readonly Value[], isClose: (head: Value, value: Value) => boolean): Value[][] {
  const sets: Value[][] = [];
  for (const value of values) {
    const set = sets.find(([head]) => head && isClose(head, value));
    if (set) set.push(value);
    else sets.push([value]);
  }
  return sets;
}

/** By half of the shorter one: a few words taken from the next sentence do not make two passages one. */
function overlap(a: Span, b: Span): boolean {
  return 2 * (Math.min(a.end, b.end) - Math.max(a.start, b.start)) >= Math.min(a.end - a.start, b.end - b.start);
}

function extractsOfDocument(passages: readonly ViewItem[], document: CitedDocument | undefined): Extract[] {
  const text = document ? wholeText(document) : '';
  let folded: SearchableText | undefined;
  const found: Extract['passages'] = [];
  const apart: Extract[] = [];
  for (const item of passages) {
    const passage = item.passage ?? '';
    const span = findPassage(text, passage, () => (folded ??= searchable(text)));
    if (span) found.push({ ...span, item });
    else apart.push({ text: passage, passages: [{ item, start: 0, end: passage.length }], missing: !!document });
  }
  found.sort((a, b) => a.start - b.start || a.end - b.end);
  const together = cluster(found, overlap).map((set) => {
    const from = set[0]?.start ?? 0;
    return {
      text: text.slice(from, Math.max(...set.map(({ end }) => end))),
      passages: set.map(({ item, start, end }) => ({ item, start: start - from, end: end - from })),
      missing: false,
    };
  });
  return [...together, ...apart];
}

export function extractsOf(passages: readonly ViewItem[], documents: readonly CitedDocument[]): Extract[] {
  const byId = new Map<string | null, CitedDocument>(documents.map((document) => [document.id, document]));
  return [...groupBy(passages, ({ document }) => document)].flatMap(([id, set]) =>
    extractsOfDocument(set, byId.get(id)),
  );
}
