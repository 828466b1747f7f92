import { resolve } from 'node:path';
import { runNameOf, type Source } from '../../formats/source.js';

/** A file that is named twice is one run. */
export function distinctPaths(paths: readonly string[]): string[] {
  return [...new Map(paths.map((given) => [resolve(given), given])).values()];
}

/** Runs whose files have the same name go by their paths. */
export function distinctName(source: Source, all: readonly Source[]): string {
  const name = runNameOf(source.name);
  return all.some((other) => other !== source && runNameOf(other.name) === name) ? source.name : name;
}
