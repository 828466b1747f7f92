import { createHash } from 'node:crypto';
import { streamOf } from '../../formats/archive/bytes.js';
import { readLines } from '../../formats/lines.js';
import { PACKAGE_PROBLEMS } from '../../formats/messages/package.js';
import type { Problem } from '../../formats/problem.js';
import { ProblemList } from '../../formats/report.js';
import { type Folder, lazySource, sha256Of, type Source } from '../../formats/source.js';

export const CHECKSUMS_FILE = 'SHA256SUMS';

export interface Entry {
  path: string;
  source: Source;
}

/** Adds a last entry, in the form that `sha256sum -c` reads. The entries must be read in order, and once. */
export function withChecksums(entries: readonly Entry[]): Entry[] {
  const lines: string[] = [];
  async function* summed({ path, source }: Entry): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    for await (const chunk of (await source.open()) as AsyncIterable<Buffer>) {
      hash.update(chunk);
      yield chunk;
    }
    lines.push(`${hash.digest('hex')}  ${path}\n`);
  }
  return [
    ...entries.map((entry): Entry => ({ ...entry, source: { name: entry.path, open: () => streamOf(summed(entry)) } })),
    { path: CHECKSUMS_FILE, source: lazySource(CHECKSUMS_FILE, () => lines.join('')) },
  ];
}

/** Checks those of `paths` that the list names. A folder without a list has nothing to check. */
export async function checkChecksums(folder: Folder, paths: readonly string[]): Promise<Problem[]> {
  const list = await folder.file(CHECKSUMS_FILE);
  if (list === null) return [];
  const problems = new ProblemList(CHECKSUMS_FILE);
  for await (const { number, text } of readLines(list)) {
    const [, expected, path = ''] = /^([\da-f]{64}) [ *](.+)$/.exec(text) ?? [];
    const source = paths.includes(path) ? await folder.file(path) : null;
    if (source && (await sha256Of(source)) !== expected)
      problems.report(PACKAGE_PROBLEMS['changed-file'](path), number);
  }
  return problems.sorted();
}
