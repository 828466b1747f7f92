import { createHash } from 'node:crypto';
import type { BaseItem, BaseJudgment, BaseVerdict } from '../../evaluation/judging.js';
import { textKey } from '../../evaluation/keys.js';
import { trecId } from '../../formats/field/trec-document-run.js';

/** One thing to grade, on one scale, once for all the runs that give it. What does not identify it is null. */
export interface GradedItem extends BaseItem {
  scale: string;
  /** The digest of the answer that is read. Dozens of items are about one answer, which is too long to repeat. */
  answer: string | null;
  /** The id of the document that is read. */
  document: string | null;
  /** What is looked for, such as a nugget's id or a criterion's name. */
  part: string | null;
  /** The words that are graded, or that say what is looked for. With other words, it is another item. */
  wording: string | null;
}

export const LONGEST_EVIDENCE = 2000;

export interface Grade {
  /** A category of the item's scale. A verdict may fall between two, where grades are averaged. */
  grade: string;
  /** The words of the answer that earn it, if the judge marked them. */
  evidence: string | null;
}

export type GradedJudgment = BaseJudgment<GradedItem> & Grade;
export type GradedVerdict = BaseVerdict & Partial<Grade>;

export function gradedKey({ question, scale, answer, document, part, wording }: GradedItem): string {
  // Qrels write the spaces of an id as `%20`.
  const id = document && trecId(document);
  return JSON.stringify([question, scale, answer, id, part, wording === null ? null : textKey(wording)]);
}

export const DIGEST = /^[0-9a-f]{32}$/;

/** The same for two texts that differ only in case, spacing or quotation marks. */
export function digestOf(text: string): string {
  return createHash('sha256').update(textKey(text)).digest('hex').slice(0, 32);
}
