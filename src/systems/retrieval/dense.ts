// Every passage has its vector in memory, and is compared with every question.
import type { ModelClient } from '../../models/client.js';
import type { EmbeddingRequest } from '../../models/requests.js';
import { bestOf, type Document, PASSAGE_WORDS, passagesOf, withTitle } from '../passages.js';
import { type Passage, SystemRefusal } from '../system.js';

export const MOST_DENSE_PASSAGES = 20_000;
const TEXTS_A_CALL = 32;
/** Cosines lie close together: unscaled, their softmax would weigh all passages alike. */
const SCALE = 20;

const TOO_LARGE = {
  en: `Dense retrieval takes at most ${MOST_DENSE_PASSAGES.toLocaleString('en')} passages of about ${PASSAGE_WORDS} words, and this corpus has more. Choose BM25 or the provided documents.`,
  fr: `La recherche dense prend au plus ${MOST_DENSE_PASSAGES.toLocaleString('fr')} passages d’environ ${PASSAGE_WORDS} mots, et ce corpus en a davantage. Choisissez BM25 ou les documents fournis.`,
};
const UNEQUAL = {
  en: 'The vectors differ in length, so they do not come from one model. If another model now has this name, run it without the cache.',
  fr: 'Les vecteurs sont de longueurs différentes : ils ne viennent pas d’un seul modèle. Si un autre modèle porte désormais ce nom, relancez sans le cache.',
};

/** Stops reading at the first document that passes the limit. */
export async function passagesToEmbed(documents: AsyncIterable<Document>): Promise<Passage[]> {
  const passages: Passage[] = [];
  for await (const document of documents) {
    for (const passage of passagesOf(document)) passages.push(passage);
    if (passages.length > MOST_DENSE_PASSAGES) throw new SystemRefusal(TOO_LARGE);
  }
  return passages;
}

function batchesOf(texts: readonly string[]): EmbeddingRequest[] {
  return Array.from({ length: Math.ceil(texts.length / TEXTS_A_CALL) }, (_, at) => ({
    texts: texts.slice(at * TEXTS_A_CALL, (at + 1) * TEXTS_A_CALL),
  }));
}

/** The corpus has calls of its own, which the cache then has for any other questions. */
export function embeddingRequests(passages: readonly Passage[], queries: readonly string[]): EmbeddingRequest[] {
  return [...batchesOf(passages.map(withTitle)), ...batchesOf(queries)];
}

function unitVector(vector: readonly number[]): Float32Array {
  const length = Math.sqrt(vector.reduce((total, value) => total + value * value, 0)) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

function dotProduct(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] as number) * (b[at] as number);
  return total;
}

export type DenseSearch = (query: string, count: number) => Passage[];

/** Gives a search for any of these queries. */
export async function embedAll(
  passages: readonly Passage[],
  queries: readonly string[],
  client: ModelClient,
): Promise<DenseSearch> {
  const vectors = new Map<string, Float32Array>();
  const { last: failure } = await client.each(embeddingRequests(passages, queries), async ({ texts }) => {
    const given = await client.embed(texts);
    for (const [at, text] of texts.entries()) vectors.set(text, unitVector(given[at] ?? []));
  });
  // A search of part of the corpus would pass for a search of it all.
  if (failure) throw failure;
  if (new Set([...vectors.values()].map(({ length }) => length)).size > 1) throw new SystemRefusal(UNEQUAL);
  const vectorOf = (text: string): Float32Array => vectors.get(text) as Float32Array;
  const embedded = passages.map((passage) => ({ passage, vector: vectorOf(withTitle(passage)) }));
  return (query, count) => {
    const sought = vectorOf(query);
    const scored = embedded.map(({ passage, vector }) => ({ ...passage, score: SCALE * dotProduct(sought, vector) }));
    return bestOf(scored, count);
  };
}
