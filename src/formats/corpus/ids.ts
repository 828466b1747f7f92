import { NIL } from '../../evaluation/model.js';
import { MAX_DOCUMENTS, MAX_ID_LENGTH } from '../limits.js';
import type { Finding } from '../messages/catalog.js';
import { CORPUS_PROBLEMS, type DocumentPlace } from '../messages/corpus.js';
import { TABLE_PROBLEMS } from '../messages/table.js';
import { isValidId } from '../table/row.js';
import { storedId } from './fields.js';

/** A run may cite an id that no corpus can hold. */
export function canBeDocumentId(id: string): boolean {
  return id !== '' && id !== NIL && isValidId(id) && id === storedId(id);
}

/** The ids of a corpus, with where each was first seen. Nothing else of a corpus stays in memory. */
export class DocumentIds {
  /** Each id's position in the three lists, which take far less room than an object for each. */
  private readonly positions = new Map<string, number>();
  private readonly files: string[] = [];
  private readonly ranks: number[] = [];
  private readonly lines: number[] = [];

  get count(): number {
    return this.positions.size;
  }

  /** Null if the id is accepted, or else the reason why it is refused. */
  add(id: string, place: DocumentPlace): Finding | null {
    if (id === '') return TABLE_PROBLEMS['missing-value']('id');
    if (!isValidId(id)) return TABLE_PROBLEMS['invalid-id'](id, MAX_ID_LENGTH);
    if (id === NIL) return CORPUS_PROBLEMS['reserved-id']();
    if (this.count === MAX_DOCUMENTS) return CORPUS_PROBLEMS['too-many-documents'](MAX_DOCUMENTS);
    const at = this.positions.get(id);
    if (at === undefined) {
      // A copy, since a slice of a string keeps the whole document in memory.
      this.positions.set(Buffer.from(id).toString(), this.count);
      this.files.push(place.file);
      this.ranks.push(place.rank);
      this.lines.push(place.line);
      return null;
    }
    const first = { file: this.files[at], rank: this.ranks[at], line: this.lines[at] } as DocumentPlace;
    return first.file === place.file && first.line !== place.line
      ? TABLE_PROBLEMS['duplicate-id'](id, first.line)
      : CORPUS_PROBLEMS['duplicate-document'](id, place.rank, first);
  }
}
