import { NIL } from '../../evaluation/model.js';
import { MAX_DOCUMENTS, MAX_ID_LENGTH } from '../limits.js';
import type { Finding } from '../messages/catalog.js';
import { CORPUS_PROBLEMS, type DocumentPlace } from '../messages/corpus.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { isValidId } from '../table/row.js';

/** The ids of a corpus, with where each was first seen: all that stays in memory. */
export class DocumentIds {
  private readonly places = new Map<string, DocumentPlace>();

  get count(): number {
    return this.places.size;
  }

  /** Null if the id is taken; otherwise why it cannot be. */
  add(id: string, place: DocumentPlace): Finding | null {
    if (id === '') return TABLE_PROBLEMS['missing-value']('id');
    if (!isValidId(id)) return TABLE_PROBLEMS['invalid-id'](id, MAX_ID_LENGTH);
    if (id === NIL) return CORPUS_PROBLEMS['reserved-id']();
    if (this.count === MAX_DOCUMENTS) return CORPUS_PROBLEMS['too-many-documents'](MAX_DOCUMENTS);
    const first = this.places.get(id);
    if (first === undefined) {
      // A copy, since a slice of a string keeps the whole document in memory.
      this.places.set(Buffer.from(id).toString(), place);
      return null;
    }
    return first.file === place.file && first.line !== place.line
      ? TABLE_PROBLEMS['duplicate-id'](id, first.line)
      : CORPUS_PROBLEMS['duplicate-document'](id, place.rank, first);
  }
}
