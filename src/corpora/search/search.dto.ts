import { z } from 'zod';
import { namedObject } from '../../platform/http/schemas.js';

const spans = z.array(z.object({ start: z.number(), end: z.number() }));

export const searchQuerySchema = z.object({
  q: z.string().max(2000).default('').describe('Words, and "phrases" that a document must hold.'),
  limit: z.coerce.number().int().min(1).max(100).default(20),
});
export type SearchQuery = z.infer<typeof searchQuerySchema>;

export const searchResultsSchema = namedObject('SearchResults', {
  indexing: z
    .object({ done: z.number(), total: z.number() })
    .nullable()
    .describe('Documents indexed so far. Until this is null there are no hits: ask again.'),
  hits: z.array(
    z.object({
      id: z.string(),
      title: z.string().nullable(),
      score: z.number().describe('BM25; the highest comes first.'),
      snippet: z.object({
        text: z.string(),
        marks: spans.describe('Where the words of the query are in `text`, in UTF-16 units; `end` is excluded.'),
      }),
    }),
  ),
});
export type SearchResults = z.infer<typeof searchResultsSchema>;

export const documentQuerySchema = z.object({
  id: z.string().min(1),
  q: z.string().max(2000).optional().describe('A query whose words are to be marked.'),
});
export type DocumentQuery = z.infer<typeof documentQuerySchema>;

export const documentSchema = namedObject('CorpusDocument', {
  id: z.string(),
  title: z.string().nullable(),
  text: z.string(),
  marks: z.object({ title: spans, text: spans }).optional().describe('With `q`: where its words are, as in a snippet.'),
});
export type MarkedDocument = z.infer<typeof documentSchema>;
