import { byFile, readCorpus } from '../../../src/formats/corpus.js';
import { fileSource } from '../../../src/formats/disk.js';
import type { ArchiveLimits } from '../../../src/formats/limits.js';
import type { Problem } from '../../../src/formats/problem.js';
import { bufferSource, type Source } from '../../../src/formats/source.js';
import { type Files, isFolder } from '../../support/corpus-forms.js';
import { folderWith } from './helpers.js';

export const sourceOf = (content: string | Buffer | Files) =>
  isFolder(content) ? fileSource(folderWith(content), 'c') : bufferSource('c', content);

export async function read(given: Source | string | Buffer | Files, limits?: ArchiveLimits) {
  const source = (given as Source).open ? (given as Source) : sourceOf(given as Files);
  const problems: Problem[] = [];
  const documents = [];
  for await (const one of readCorpus(source, (problem) => problems.push(problem), limits)) documents.push(one);
  const places = byFile(problems).map(({ file, line, code }) => `${file}${line ? `:${line}` : ''} ${code}`);
  return { documents, problems, places };
}
