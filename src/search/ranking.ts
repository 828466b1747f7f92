import type { Query } from './query.js';

export interface Match {
  row: number;
  score: number;
}

/** What ranking needs of an index. */
export interface Postings {
  documentCount: number;
  documentFrequency(term: string): number;
  /** The best documents for an FTS5 expression, scored on the terms that it names. */
  best(expression: string, limit: number): Match[];
}

interface Term {
  term: string;
  frequency: number;
  /** More than it can add to any document's score. */
  ceiling: number;
}

/** FTS5's BM25 has this k1, and gives this weight to a term that half of the documents hold. */
const K1 = 1.2;
const LEAST_IDF = 1e-6;
/** Scoring a document costs about as much as stepping over this many. */
const SCORING_COST = 16;

/** Terms hold only letters and digits, so quoting them is enough. */
export const anyOf = (terms: string[]): string => `(${terms.map((term) => `"${term}"`).join(' OR ')})`;
const anyTerm = (terms: Term[]): string => anyOf(terms.map(({ term }) => term));
const total = (terms: Term[], of: 'frequency' | 'ceiling'): number => terms.reduce((sum, term) => sum + term[of], 0);

/** The best documents so far. A pass may see only some of a document's terms, so its highest score counts. */
class Leaders {
  matches: Match[] = [];

  constructor(
    private readonly postings: Postings,
    private readonly limit: number,
  ) {}

  get scoreToBeat(): number {
    return this.matches[this.limit - 1]?.score ?? 0;
  }

  add(expression: string): void {
    const seen = new Set<number>();
    this.matches = [...this.matches, ...this.postings.best(expression, this.limit)]
      .sort((a, b) => b.score - a.score || a.row - b.row)
      .filter(({ row }) => !seen.has(row) && seen.add(row))
      .slice(0, this.limit);
  }
}

/** Terms without weight could only break ties, and are left out once another term fills the list. */
function rarestFirst(postings: Postings, words: string[], limit: number): Term[] {
  const { documentCount } = postings;
  const terms = words
    .map((term) => {
      const frequency = postings.documentFrequency(term);
      const idf = Math.log((documentCount - frequency + 0.5) / (frequency + 0.5));
      return { term, frequency, ceiling: (K1 + 1) * Math.max(idf, LEAST_IDF) };
    })
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.frequency - b.frequency);
  const weighty = terms.filter(({ frequency }) => frequency < documentCount / 2);
  return weighty.some(({ frequency }) => frequency >= limit) ? weighty : terms;
}

/** Each pass steps over the commoner terms' documents, so terms that are far rarer share one. */
function groupSize(terms: Term[], scoreToBeat: number): number {
  let size = 1;
  while (
    size < terms.length &&
    total(terms.slice(size), 'ceiling') > scoreToBeat &&
    total(terms.slice(0, size + 1), 'frequency') * SCORING_COST < total(terms.slice(size + 1), 'frequency')
  ) {
    size++;
  }
  return size;
}

/**
 * The top of the BM25 ranking, by MaxScore: documents are scored from the rarest term on, until the terms that
 * remain could not, all together, lift another document into the list.
 */
export function topMatches(postings: Postings, { phrases, terms }: Query, limit: number): Match[] {
  const leaders = new Leaders(postings, limit);
  const remaining = rarestFirst(postings, terms, limit);
  if (phrases.length > 0) {
    const required = phrases.map((phrase) => `"${phrase.join(' ')}"`).join(' AND ');
    leaders.add(required);
    if (remaining.length > 0) leaders.add(`${required} AND ${anyTerm(remaining)}`);
    return leaders.matches;
  }
  while (total(remaining, 'ceiling') > leaders.scoreToBeat) {
    const group = remaining.splice(0, groupSize(remaining, leaders.scoreToBeat));
    if (remaining.length > 0) leaders.add(`${anyTerm(group)} AND ${anyTerm(remaining)}`);
    if (total(group, 'ceiling') > leaders.scoreToBeat) leaders.add(anyTerm(group));
  }
  return leaders.matches;
}
