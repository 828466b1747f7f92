import sqlite from 'node-sqlite3-wasm';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Language } from '../evaluation/language.js';
import { buildIndex, type IndexedDocument, SearchIndex } from '../search/index-file.js';
import type { SearchableCorpus } from './system.js';

/** Calls `use` with a corpus whose index and texts are in a temporary folder, not in memory. */
export async function withTemporaryCorpus<Result>(
  documents: AsyncIterable<IndexedDocument> | Iterable<IndexedDocument>,
  language: Language,
  use: (corpus: SearchableCorpus) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'palmares-baseline-'));
  const texts = new sqlite.Database(join(folder, 'texts'));
  let index: SearchIndex | undefined;

  async function* stored(): AsyncGenerator<IndexedDocument> {
    texts.exec('PRAGMA journal_mode = OFF; CREATE TABLE texts (id TEXT PRIMARY KEY, title TEXT, text TEXT); BEGIN');
    for await (const { id, title, text } of documents) {
      texts.run('INSERT INTO texts VALUES (?, ?, ?)', [id, title, text]);
      yield { id, title, text };
    }
  }
  const read = (id: string): IndexedDocument[] =>
    texts.all('SELECT * FROM texts WHERE id = ?', [id]) as IndexedDocument[];

  try {
    await buildIndex(join(folder, 'index'), language, stored());
    const opened = (index = SearchIndex.open(join(folder, 'index')));
    return await use({
      rank: (query, limit) => Promise.resolve(opened.search(query, limit)),
      frequencies: (terms) =>
        Promise.resolve({
          documentCount: opened.documentCount,
          frequencies: terms.map((term) => opened.documentFrequency(term)),
        }),
      documents: (ids) => Promise.resolve(ids.flatMap(read)),
    });
  } finally {
    index?.close();
    texts.close();
    await rm(folder, { recursive: true, force: true });
  }
}
