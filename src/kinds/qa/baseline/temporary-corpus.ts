import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Language } from '../../../evaluation/language.js';
import type { CorpusDocument } from '../../../evaluation/model.js';
import { buildIndex, SearchIndex } from '../../../search/index-file.js';
import type { SearchableCorpus } from './model.js';

type Text = Omit<CorpusDocument, 'extra'>;

const WRITE_BYTES = 1 << 20;

/** Lends a corpus whose index and texts are in a temporary folder. Memory holds only where each text starts. */
export async function withTemporaryCorpus<Result>(
  documents: AsyncIterable<Text> | Iterable<Text>,
  language: Language,
  use: (corpus: SearchableCorpus) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'palmares-baseline-'));
  const texts = await open(join(folder, 'texts'), 'w+');
  const numbers = new Map<string, number>();
  const offsets = [0];
  let index: SearchIndex | undefined;

  async function* stored(): AsyncGenerator<Text> {
    let pending: Buffer[] = [];
    let size = 0;
    let written = 0;
    for await (const { id, title, text } of documents) {
      const bytes = Buffer.from(JSON.stringify({ id, title, text }));
      // A copy, since a slice of a line would keep the whole line in memory.
      numbers.set(Buffer.from(id).toString(), offsets.length - 1);
      offsets.push((size += bytes.length));
      pending.push(bytes);
      if (size - written >= WRITE_BYTES) {
        await texts.writeFile(Buffer.concat(pending));
        pending = [];
        written = size;
      }
      yield { id, title, text };
    }
    await texts.writeFile(Buffer.concat(pending));
  }

  async function read(id: string): Promise<Text[]> {
    const number = numbers.get(id);
    if (number === undefined) return [];
    const [start = 0, end = 0] = offsets.slice(number, number + 2);
    const { buffer } = await texts.read(Buffer.alloc(end - start), 0, end - start, start);
    return [JSON.parse(buffer.toString()) as Text];
  }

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
      documents: async (ids) => (await Promise.all(ids.map(read))).flat(),
    });
  } finally {
    index?.close();
    await texts.close();
    await rm(folder, { recursive: true, force: true });
  }
}
