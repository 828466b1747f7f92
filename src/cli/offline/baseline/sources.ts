// The documents and images of a system that runs offline.
import { chunksOf } from '../../../formats/archive/bytes.js';
import { spool } from '../../../formats/archive/spool.js';
import { openZip } from '../../../formats/archive/zip-reader.js';
import type { Language } from '../../../evaluation/language.js';
import type { Question } from '../../../evaluation/model.js';
import { byFile, readCorpus } from '../../../formats/corpus.js';
import { fileSource } from '../../../formats/disk.js';
import { imageIn, zippedImages } from '../../../formats/images.js';
import { readProvidedRanking } from '../../../formats/provided-documents.js';
import { ProblemList, reportUnreadable } from '../../../formats/report.js';
import type { Source } from '../../../formats/source.js';
import type { RunRequest } from '../../../kinds/baselines.js';
import { type ImageSource, MOST_IMAGE_BYTES } from '../../../systems/images.js';
import { passagesToEmbed } from '../../../systems/retrieval/dense.js';
import type { SearchableCorpus } from '../../../systems/system.js';
import { withTemporaryCorpus } from '../../../systems/temporary-corpus.js';
import type { InputProblems } from '../inputs.js';

export interface SourcePaths {
  corpus?: string;
  provided?: string;
  images?: string;
}

type Sources = RunRequest['sources'];

export interface Needs {
  questions: readonly Question[];
  language: Language;
  isDense: boolean;
  problems: InputProblems;
}

async function providedIn(path: string, corpus: SearchableCorpus, needs: Needs): Promise<Sources['provided']> {
  const { questions, problems } = needs;
  const existing = async (ids: string[]): Promise<Set<string>> =>
    new Set((await corpus.documents(ids)).map(({ id }) => id));
  const source = await problems.file(path, 'runs');
  const { ranking } = problems.accept(await readProvidedRanking(source, { questions, existing }));
  return (question) => Promise.resolve(ranking.get(question)?.map(({ id }) => id) ?? []);
}

async function withDocuments(
  paths: SourcePaths,
  needs: Needs,
  use: (sources: Sources) => Promise<void>,
): Promise<void> {
  if (paths.corpus === undefined) return use({});
  const { problems, language } = needs;
  const source = await problems.file(paths.corpus, 'corpus');
  const allDocuments: Sources['allDocuments'] = () => readCorpus(source, () => undefined);
  // A corpus that is too large is refused before it is indexed.
  if (needs.isDense) await passagesToEmbed(allDocuments());
  const found = new ProblemList(paths.corpus);
  const documents = readCorpus(source, (problem) => found.add(problem));
  await withTemporaryCorpus(documents, language, async (corpus) => {
    problems.accept({ problems: byFile(found.sorted()) });
    const provided = paths.provided === undefined ? undefined : await providedIn(paths.provided, corpus, needs);
    await use({ corpus, allDocuments, provided });
  });
}

async function bytesOf(image: Source): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(image)) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MOST_IMAGE_BYTES) break;
  }
  return Buffer.concat(chunks);
}

/** A folder is read as the zip that teams would get, so that both find the same images. */
async function withImages(
  path: string,
  problems: InputProblems,
  use: (image: ImageSource) => Promise<void>,
): Promise<void> {
  const refuse = (failure: unknown): never => {
    const found = new ProblemList(path);
    reportUnreadable(failure, found.report);
    problems.accept({ problems: found.sorted() });
    throw failure;
  };
  const archive = await spool(chunksOf(await zippedImages(fileSource(path)))).catch(refuse);
  try {
    const zip = await openZip(archive).catch(refuse);
    await use(async (wanted) => {
      const image = imageIn(zip, wanted);
      return image && bytesOf(image).catch(refuse);
    });
  } finally {
    await archive.close();
  }
}

export function withSources(paths: SourcePaths, needs: Needs, use: (sources: Sources) => Promise<void>): Promise<void> {
  const { images } = paths;
  if (images === undefined) return withDocuments(paths, needs, use);
  return withImages(images, needs.problems, (image) => withDocuments(paths, needs, (rest) => use({ ...rest, image })));
}
