import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import type { Language } from '../../evaluation/language.js';
import { buildIndex, type IndexedDocument } from '../../search/index-file.js';

export interface BuildOrder {
  path: string;
  language: Language;
}

/** An empty page is the last, and null gives up. */
export type Page = IndexedDocument[] | null;

/** Tells how many documents are done as it takes each page, so that the next is read meanwhile. */
async function* receive(port: MessagePort): AsyncGenerator<IndexedDocument> {
  let done = 0;
  for await (const [page] of on(port, 'message') as AsyncIterable<[Page]>) {
    if (page === null) throw new Error('The indexing was stopped.');
    if (page.length === 0) return;
    port.postMessage(done);
    yield* page;
    done += page.length;
  }
}

const { path, language } = workerData as BuildOrder;
if (parentPort) await buildIndex(path, language, receive(parentPort));
