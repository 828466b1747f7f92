export interface RankedDocument {
  id: string;
  score: number;
}

/** By topic, best first. */
export type DocumentRun = ReadonlyMap<string, readonly RankedDocument[]>;

/** Grades by topic and document. A negative grade marks a document that was pooled and not judged. */
export type Qrels = ReadonlyMap<string, ReadonlyMap<string, number>>;

/** trec_eval's order: by falling score in single precision, then by falling id. */
export function compareRanked(a: RankedDocument, b: RankedDocument): number {
  return Math.fround(b.score) - Math.fround(a.score) || compareAsUtf8(b.id, a.id);
}

/** `<` compares UTF-16 units, which puts an emoji before U+E000; code points have the order of UTF-8's bytes. */
function compareAsUtf8(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
