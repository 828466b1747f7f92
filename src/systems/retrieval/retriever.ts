// Finds each question's passages, apart from the system, which gets only those.
import { z } from 'zod';
import type { ModelClient } from '../../models/client.js';
import type { EmbeddingRequest } from '../../models/requests.js';
import type { Document } from '../passages.js';
import { type AskedQuestion, type Passage, SystemRefusal } from '../system.js';
import { firstFew } from '../../formats/messages/catalog.js';
import { passagesFrom, type Search, searchPassages } from './bm25.js';
import { embedAll, embeddingRequests, passagesToEmbed } from './dense.js';

/** Those of every system that reads passages. */
export const RETRIEVAL_SETTINGS = z.object({
  retrieval: z.enum(['bm25', 'provided', 'dense']).default('bm25'),
  passages: z.coerce.number().int().min(1).max(100).default(5),
});
export type RetrievalSettings = z.output<typeof RETRIEVAL_SETTINGS>;

export interface DocumentSources {
  /** The ids of a question's provided documents, best first. */
  provided?: (question: string) => Promise<string[]>;
  /** The whole corpus, for dense retrieval. */
  allDocuments?: () => AsyncIterable<Document>;
}

type Find = (question: AskedQuestion) => Promise<Passage[]>;

export interface Retriever {
  /** All that `open` sends. */
  requests: EmbeddingRequest[];
  open(embeddings?: ModelClient): Promise<Find>;
  /** Passages of the usual size, for an estimate that comes before the vectors. */
  guess: Find;
}

const NOT_PROVIDED = {
  en: 'This retrieval reads the provided documents, and there are none. Give their ranking, or choose BM25.',
  fr: 'Cette recherche lit les documents fournis, et il n’y en a pas. Donnez leur classement, ou choisissez BM25.',
};
const NO_EMBEDDINGS = {
  en: 'Dense retrieval needs a model that gives embeddings.',
  fr: 'La recherche dense demande un modèle qui donne des plongements.',
};

export const withoutModel = (find: Find): Retriever => ({
  requests: [],
  open: () => Promise.resolve(find),
  guess: find,
});

async function dense(questions: readonly AskedQuestion[], count: number, sources: DocumentSources): Promise<Retriever> {
  if (!sources.allDocuments) throw new SystemRefusal(NO_EMBEDDINGS);
  const passages = await passagesToEmbed(sources.allDocuments());
  const queries = questions.map(({ text }) => text);
  return {
    requests: embeddingRequests(passages, queries),
    async open(embeddings) {
      if (!embeddings) throw new SystemRefusal(NO_EMBEDDINGS);
      const search = await embedAll(passages, queries, embeddings);
      return ({ text }) => Promise.resolve(search(text, count));
    },
    guess: () => Promise.resolve(passages.slice(0, count)),
  };
}

async function provided(
  questions: readonly AskedQuestion[],
  count: number,
  sources: DocumentSources & Search,
): Promise<Retriever> {
  const idsOf = new Map<string, string[]>();
  for (const { id } of questions) idsOf.set(id, (await sources.provided?.(id))?.slice(0, count) ?? []);
  if ([...idsOf.values()].every((ids) => ids.length === 0)) throw new SystemRefusal(NOT_PROVIDED);
  return withoutModel(({ id, text }) => passagesFrom(text, idsOf.get(id) ?? [], 1, sources));
}

async function chosen(
  questions: readonly AskedQuestion[],
  { retrieval, passages: count }: RetrievalSettings,
  sources: DocumentSources & Search,
): Promise<Retriever> {
  if (retrieval === 'bm25' || questions.length === 0)
    return withoutModel(({ text }) => searchPassages(text, count, sources));
  return (retrieval === 'dense' ? dense : provided)(questions, count, sources);
}

/** Without a document, a condition would silently be another one. */
async function checkDocuments(ids: Iterable<string>, { corpus }: Search): Promise<void> {
  for (const id of new Set(ids)) {
    if ((await corpus.documents([id])).length > 0) continue;
    throw new SystemRefusal({
      en: `The column "evidence" names a document that the corpus lacks: ${firstFew([id])}.`,
      fr: `La colonne « evidence » cite un document absent du corpus : ${firstFew([id])}.`,
    });
  }
}

/** `conditions` has the documents of the questions that are under an evidence condition. Nothing is searched for those. */
export async function retrieverFor(
  questions: readonly AskedQuestion[],
  conditions: ReadonlyMap<string, string[]>,
  settings: RetrievalSettings,
  sources: DocumentSources & Search,
): Promise<Retriever> {
  await checkDocuments([...conditions.values()].flat(), sources);
  const free = questions.filter(({ id }) => !conditions.has(id));
  const retriever = await chosen(free, settings, sources);
  const underConditions =
    (find: Find): Find =>
    (question) => {
      const ids = conditions.get(question.id);
      return ids ? passagesFrom(question.text, ids, settings.passages, sources) : find(question);
    };
  return {
    requests: retriever.requests,
    open: async (embeddings) => underConditions(await retriever.open(embeddings)),
    guess: underConditions(retriever.guess),
  };
}
