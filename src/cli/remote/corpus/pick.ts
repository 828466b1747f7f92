import { createReadStream, createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Encoding } from '../../../evaluation/encodings.js';
import { BLOCK_BYTES } from '../../../formats/archive/bytes.js';
import { byFile, pickFromCorpus } from '../../../formats/corpus.js';
import { fileSource } from '../../../formats/disk.js';
import { writeDocument } from '../../../formats/native.js';
import type { Problem } from '../../../formats/problem.js';
import { ProblemList } from '../../../formats/report.js';
import type { Source } from '../../../formats/source.js';
import { cannotWrite } from '../../offline/file-failure.js';
import { say } from '../../output.js';
import { ProgressLine } from '../progress-line.js';

/** The limits guard a server against what it is sent. These are the user's own files, and nothing is kept of them. */
const NO_LIMITS = { entries: Infinity, inflatedBytes: Infinity };
const DOCUMENTS_A_REPORT = 5000;

export interface Picked {
  read: number;
  found: number;
  problems: Problem[];
}

function sourceOfAnySize(path: string, encoding?: Encoding): Source {
  const open = (): ReturnType<Source['open']> => createReadStream(path, { highWaterMark: BLOCK_BYTES });
  return { ...fileSource(path), open, hints: { encoding } };
}

/** Goes once through some corpus files, and writes the wanted documents to `output`. The first path that has one wins. */
export async function pickDocuments(
  paths: readonly string[],
  wanted: readonly string[],
  output: string,
  encoding?: Encoding,
): Promise<Picked> {
  const picked: Picked = { read: 0, found: 0, problems: [] };
  const left = new Set(wanted);
  const line = new ProgressLine();

  function onDocument(): void {
    if (++picked.read % DOCUMENTS_A_REPORT === 0) {
      const found = `${picked.found}/${wanted.length}`;
      const label = say({ en: `Found ${found}; reading documents`, fr: `Trouvés : ${found} ; lecture des documents` });
      line.show(label, { done: picked.read, total: null, secondsLeft: null });
    }
  }

  async function* linesOf(path: string): AsyncGenerator<string> {
    const problems = new ProblemList(path);
    const report = (problem: Problem): void => problems.add(problem);
    const picking = { wanted: left, onDocument };
    const ids: string[] = [];
    for await (const document of pickFromCorpus(sourceOfAnySize(path, encoding), picking, report, NO_LIMITS)) {
      ids.push(document.id);
      picked.found += 1;
      yield writeDocument(document);
    }
    for (const id of ids) left.delete(id);
    picked.problems.push(...byFile(problems.sorted()));
  }

  async function* allLines(): AsyncGenerator<string> {
    for (const path of paths) yield* linesOf(path);
  }

  try {
    await pipeline(allLines, createWriteStream(output));
    return picked;
  } catch (failure) {
    throw (failure as NodeJS.ErrnoException).syscall === 'write' ? cannotWrite(output, failure) : failure;
  } finally {
    line.clear();
  }
}
