import { resolve } from 'node:path';
import { runNameOf, type Source } from '../../formats/source.js';
import type { InputProblems } from './inputs.js';

/** A file that is named twice is one run. */
export async function runSources(paths: readonly string[], problems: InputProblems): Promise<Source[]> {
  const sources: Source[] = [];
  for (const path of new Map(paths.map((given) => [resolve(given), given])).values()) {
    sources.push(await problems.table(path, 'runs'));
  }
  return sources;
}

/** Runs whose files have the same name go by their paths. */
export function distinctName(source: Source, all: readonly Source[]): string {
  const name = runNameOf(source.name);
  return all.some((other) => other !== source && runNameOf(other.name) === name) ? source.name : name;
}
