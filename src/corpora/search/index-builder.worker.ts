import type { Language } from '../../evaluation/language.js';
import { answerCalls } from '../../platform/thread.js';
import { type IndexedDocument, IndexWriter } from '../../search/index-file.js';

let writer: IndexWriter;

const operations = {
  start(path: string, language: Language): void {
    writer = new IndexWriter(path, language);
  },
  add: (page: IndexedDocument[]): void => page.forEach((document) => writer.add(document)),
  finish: (): Promise<void> => writer.finish(),
  cleanUp: (): void => writer.cleanUp(),
};

export type Operations = typeof operations;

export default answerCalls(operations);
