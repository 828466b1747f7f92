import { createHash } from 'node:crypto';
import type { CorpusDocument } from '../../evaluation/model.js';
import { fullTextOf } from '../../formats/corpus.js';

/** Such a document can be cited, and no passage can be checked against it. */
export const isWithheld = ({ text, extra }: Pick<CorpusDocument, 'text' | 'extra'>): boolean =>
  text === '' && extra['withheld'] === true;

/** What stands for a document in a package that leaves the corpus out. */
export function withheld(document: CorpusDocument): CorpusDocument {
  const sha256 = isWithheld(document)
    ? document.extra['sha256']
    : createHash('sha256').update(fullTextOf(document)).digest('hex');
  return { id: document.id, title: null, text: '', extra: { sha256, withheld: true } };
}

/** The text in which a run's passages are looked for. */
export const citableText = (document: CorpusDocument): string | null =>
  isWithheld(document) ? null : fullTextOf(document);
