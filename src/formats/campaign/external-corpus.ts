import { CAMPAIGN_PROBLEMS } from '../messages/campaign.js';
import type { Finding } from '../messages/catalog.js';

export const LONGEST_CORPUS_NAME = 500;

interface CorpusKeys {
  corpus?: string | undefined;
  external_corpus?: string | undefined;
  cited_documents?: string | undefined;
}

export const namesCorpus = (task: CorpusKeys): boolean => (task.corpus ?? task.external_corpus) !== undefined;

/** A task has one corpus at most. Cited documents must never be taken for one that teams download. */
export function faultOfCorpus(task: CorpusKeys): { key: keyof CorpusKeys; finding: Finding } | null {
  if (task.external_corpus !== undefined && task.corpus !== undefined) {
    return { key: 'corpus', finding: CAMPAIGN_PROBLEMS['two-corpora']() };
  }
  if (task.external_corpus === undefined && task.cited_documents !== undefined) {
    return { key: 'cited_documents', finding: CAMPAIGN_PROBLEMS['corpus-not-external']() };
  }
  return null;
}
