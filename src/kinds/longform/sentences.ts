import type { RunResponse } from '../../evaluation/model.js';

export interface Sentence {
  text: string;
  /** The ids of documents, each once. */
  citations: string[];
}

/** A response's `answer` is its sentences with this between them. */
export const BETWEEN_SENTENCES = ' ';

export const textOf = (sentences: readonly Sentence[]): string =>
  sentences.flatMap(({ text }) => text || []).join(BETWEEN_SENTENCES);

/** An answer that came as plain text is one sentence, which cites nothing. */
export function sentencesOf({ answer, extras }: Pick<RunResponse, 'answer' | 'extras'>): Sentence[] {
  if (answer === null) return [];
  return extras?.sentences ? (JSON.parse(extras.sentences) as Sentence[]) : [{ text: answer, citations: [] }];
}

/** By id, the texts that the run brought for the documents that it cites. */
export function copiesIn({ extras }: Pick<RunResponse, 'extras'>): Map<string, string> {
  return new Map(Object.entries(JSON.parse(extras?.documents ?? '{}') as Record<string, string>));
}

export const countWords = (text: string): number => text.match(/\S+/g)?.length ?? 0;
