import { createHash } from 'node:crypto';
import type { CorpusDocument, RunResponse } from '../../evaluation/model.js';
import { type Step, stepsIn, TRACE_COLUMN } from '../../evaluation/trace.js';
import { fullTextOf } from '../../formats/corpus.js';

/** Such a document can be cited, and no passage can be checked against it. */
export const isWithheld = ({ text, extra }: Pick<CorpusDocument, 'text' | 'extra'>): boolean =>
  text === '' && extra['withheld'] === true;

/** What stands for a document in a package that leaves the corpus out. */
export function withheld(document: CorpusDocument): CorpusDocument {
  const sha256 = isWithheld(document)
    ? document.extra['sha256']
    : createHash('sha256').update(fullTextOf(document)).digest('hex');
  return { id: document.id, title: null, text: '', extra: { sha256, withheld: true } };
}

const quotesCorpus = ({ kind }: Step): boolean => kind === 'passage' || kind === 'observation';

/** A run's traces may quote much of a corpus. Where that is left out, their steps keep only the documents' ids. */
export function withoutReadTexts(response: RunResponse): RunResponse {
  const steps = stepsIn(response.extras?.[TRACE_COLUMN] ?? '');
  if (!steps.some(quotesCorpus)) return response;
  const trace = JSON.stringify(steps.map((step) => (quotesCorpus(step) ? { ...step, text: '' } : step)));
  return { ...response, extras: { ...response.extras, [TRACE_COLUMN]: trace } };
}

/** The text in which a run's passages are looked for. */
export const citableText = (document: CorpusDocument): string | null =>
  isWithheld(document) ? null : fullTextOf(document);
