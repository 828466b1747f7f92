// The index ranks documents. Their passages are then ranked by BM25 in turn.
import { setImmediate as pause } from 'node:timers/promises';
import { countEach, meanOf, sum } from '../../evaluation/collections.js';
import type { Language } from '../../evaluation/language.js';
import { withoutPhrases } from '../../search/query.js';
import { termsOf } from '../../search/terms.js';
import { bestOf, passagesOf, withTitle } from '../passages.js';
import type { Passage, SearchableCorpus } from '../system.js';

const K1 = 1.2;
const B = 0.75;
const DOCUMENTS_READ = 20;
const CHARACTERS_READ = 100_000;

export interface Search {
  corpus: SearchableCorpus;
  language: Language;
}

/** The passages of each document that exists, all in their order, scored for the query. */
export async function scorePassages(query: string, ids: string[], { corpus, language }: Search): Promise<Passage[][]> {
  const terms = [...new Set(termsOf(query, language))];
  const { documentCount, frequencies } = await corpus.frequencies(terms);
  const rarities = frequencies.map((frequency) => Math.log(1 + (documentCount - frequency + 0.5) / (frequency + 0.5)));
  const documents = await corpus.documents(ids);
  const counted = [];
  for (const document of ids.flatMap((id) => documents.find((one) => one.id === id) ?? [])) {
    await pause();
    const passages = passagesOf({ ...document, text: document.text.slice(0, CHARACTERS_READ).toWellFormed() });
    counted.push(passages.map((passage) => ({ passage, words: termsOf(withTitle(passage), language) })));
  }
  const usualLength = meanOf(counted.flat(), ({ words }) => words.length) || 1;
  const scoreOf = (words: string[]): number => {
    const counts = countEach(words);
    const damping = K1 * (1 - B + (B * words.length) / usualLength);
    return sum(terms.entries(), ([at, term]) => {
      const count = counts.get(term) ?? 0;
      return ((rarities[at] ?? 0) * count * (K1 + 1)) / (count + damping);
    });
  };
  return counted.map((own) => own.map(({ passage, words }) => ({ ...passage, score: scoreOf(words) })));
}

export async function searchPassages(query: string, count: number, search: Search): Promise<Passage[]> {
  const ranked = await search.corpus.rank(withoutPhrases(query), Math.max(count, DOCUMENTS_READ));
  const ids = ranked.map(({ id }) => id);
  return bestOf((await scorePassages(query, ids, search)).flat(), count);
}

/** The best passages of each document, in the order of the text. Their weights fall as 1 / the document's rank. */
export async function passagesFrom(query: string, ids: string[], each: number, search: Search): Promise<Passage[]> {
  return (await scorePassages(query, ids, search)).flatMap((own, at) => {
    const best = bestOf(own, each);
    return own.filter((one) => best.includes(one)).map((one) => ({ ...one, score: Math.log(1 / (at + 1)) }));
  });
}
