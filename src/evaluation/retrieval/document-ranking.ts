import { compareCodePoints } from '../collections.js';

export interface RankedDocument {
  id: string;
  score: number;
}

/** By topic, best first. */
export type DocumentRun = ReadonlyMap<string, readonly RankedDocument[]>;

/** Grades by topic and document. A negative grade marks a document that was pooled and not judged. */
export type Qrels = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** trec_eval's order: by falling score in single precision, then by falling id. Code points sort as UTF-8 does. */
export function compareRanked(a: RankedDocument, b: RankedDocument): number {
  return Math.fround(b.score) - Math.fround(a.score) || compareCodePoints(b.id, a.id);
}
