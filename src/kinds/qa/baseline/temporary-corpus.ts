import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import type { Language } from '../../../evaluation/language.js';
import type { CorpusDocument } from '../../../evaluation/model.js';
import { buildIndex, SearchIndex } from '../../../search/index-file.js';
import type { SearchableCorpus } from './model.js';

type Text = Omit<CorpusDocument, 'extra'>;

/** Calls `use` with a corpus whose index and texts are in a temporary folder, not in memory. */
export async function withTemporaryCorpus<Result>(
  documents: AsyncIterable<Text> | Iterable<Text>,
  language: Language,
  use: (corpus: SearchableCorpus) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'palmares-baseline-'));
  const texts = new sqlite.Database(join(folder, 'texts'));
  let index: SearchIndex | undefined;

  async function* stored(): AsyncGenerator<Text> {
    texts.exec('PRAGMA journal_mode = OFF; CREATE TABLE texts (id TEXT PRIMARY KEY, title TEXT, text TEXT); BEGIN');
    for await (const { id, title, text } of documents) {
      texts.run('INSERT INTO texts VALUES (?, ?, ?)', [id, title, text]);
      yield { id, title, text };
    }
  }
  const read = (id: string): Text[] => texts.all('SELECT * FROM texts WHERE id = ?', [id]) as Text[];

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
