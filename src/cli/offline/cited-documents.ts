import { byFile, readCorpus } from '../../formats/corpus.js';
import { ProblemList } from '../../formats/report.js';
import type { Source } from '../../formats/source.js';
import type { DocumentLookup } from '../../kinds/run-lines.js';
import { citableText } from '../../outputs/package/withheld.js';
import type { InputProblems } from './inputs.js';

/** Checks some runs against these documents, and reports nothing. */
type Rehearsal = (documents: DocumentLookup) => Promise<unknown>;

/** Only its kind knows where a run cites documents, so the runs are checked once to see what is looked up. */
async function idsLookedUp(rehearse: Rehearsal): Promise<Set<string>> {
  const cited = new Set<string>();
  await rehearse((ids) => {
    for (const id of ids) cited.add(id);
    return Promise.resolve(new Map(ids.map((id) => [id, null])));
  });
  return cited;
}

/** Reads the corpus once, and keeps only the documents that the runs cite. */
export async function citedDocuments(
  corpus: Source,
  rehearse: Rehearsal,
  problems: InputProblems,
): Promise<DocumentLookup> {
  const cited = await idsLookedUp(rehearse);
  const texts = new Map<string, string | null>();
  const found = new ProblemList(corpus.name);
  const documents = readCorpus(corpus, (problem) => found.add(problem));
  for await (const document of documents) if (cited.has(document.id)) texts.set(document.id, citableText(document));
  problems.add(byFile(found.sorted()));
  return () => Promise.resolve(texts);
}
