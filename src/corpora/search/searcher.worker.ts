import type { Language } from '../../evaluation/language.js';
import { answerCalls } from '../../platform/thread.js';
import { type Ranked, SearchIndex } from '../../search/index-file.js';
import { parseQuery } from '../../search/query.js';
import { type Snippet, snippetOf } from '../../search/snippet.js';

const MOST_OPEN = 4;
/** The least recently used comes first. */
const indexes = new Map<string, SearchIndex>();

function close(path: string): void {
  indexes.get(path)?.close();
  indexes.delete(path);
}

function indexAt(path: string): SearchIndex {
  const index = indexes.get(path) ?? SearchIndex.open(path);
  indexes.delete(path);
  indexes.set(path, index);
  for (const stale of [...indexes.keys()].slice(0, -MOST_OPEN)) close(stale);
  return index;
}

const operations = {
  close,
  count: (path: string): number => indexAt(path).documentCount,
  search: (path: string, query: string, limit: number): Ranked[] => indexAt(path).search(query, limit),
  frequencies(path: string, terms: string[]): { documentCount: number; frequencies: number[] } {
    const index = indexAt(path);
    return { documentCount: index.documentCount, frequencies: terms.map((term) => index.documentFrequency(term)) };
  },
  snippets(texts: string[], query: string, language: Language): Snippet[] {
    const parsed = parseQuery(query, language);
    return texts.map((text) => snippetOf(text, parsed, language));
  },
};

export type Operations = typeof operations;

export default answerCalls(operations);
