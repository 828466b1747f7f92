import { byFile, readCorpus } from '../../formats/corpus.js';
import { ProblemList } from '../../formats/report.js';
import { RUN_SHAPE } from '../../formats/run-shape.js';
import type { Source } from '../../formats/source.js';
import { readTable } from '../../formats/table/table.js';
import type { DocumentLookup } from '../../kinds/run-lines.js';
import { citableText } from '../../outputs/package/withheld.js';
import type { InputProblems } from './inputs.js';

/** Reads the corpus once, and keeps only the documents that the runs cite. */
export async function citedDocuments(
  corpus: Source,
  runs: readonly Source[],
  problems: InputProblems,
): Promise<DocumentLookup> {
  const cited = new Set<string | null>();
  for (const run of runs) {
    for (const row of (await readTable(run, RUN_SHAPE, new ProblemList(run.name))).rows) cited.add(row.id('document'));
  }
  const texts = new Map<string, string | null>();
  const found = new ProblemList(corpus.name);
  const documents = readCorpus(corpus, (problem) => found.add(problem));
  for await (const document of documents) if (cited.has(document.id)) texts.set(document.id, citableText(document));
  problems.add(byFile(found.sorted()));
  return () => Promise.resolve(texts);
}
