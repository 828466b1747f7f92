import { compareCodePoints, groupBy } from './collections.js';
import type { Question } from './model.js';

/** A tag with more values than this describes its questions, and does not group them. */
export const MOST_TAG_VALUES = 50;
export const WORDING_TAG = 'wording';

export interface Subset {
  name: string;
  /** Places in the list of questions. */
  places: number[];
}

export const isTagSubset = (subset: string): boolean => subset.includes('=');

export function subsetsBy<T>(all: readonly T[], nameOf: (one: T) => string | undefined): Subset[] {
  const groups = groupBy(all.keys(), (place) => nameOf(all[place] as T));
  return [...groups].flatMap(([name, places]) => (name === undefined ? [] : { name, places }));
}

/** `tag=value` for each tag, then the questions that have a rewording against their rewordings. */
export function tagSubsets(questions: readonly Question[], except: readonly string[] = []): Subset[] {
  const tags = new Set(questions.flatMap(({ tags: own }) => Object.keys(own)));
  const byTag = [...tags].sort(compareCodePoints).flatMap((tag) => {
    const subsets = subsetsBy(questions, ({ tags: own }) =>
      Object.hasOwn(own, tag) ? `${tag}=${own[tag]}` : undefined,
    );
    if (except.includes(tag) || subsets.length > MOST_TAG_VALUES) return [];
    return subsets.sort((a, b) => compareCodePoints(a.name, b.name));
  });
  if (tags.has(WORDING_TAG)) return byTag;
  const reworded = new Set(questions.map(({ rewordingOf }) => rewordingOf));
  const byWording = subsetsBy(questions, ({ id, rewordingOf }) => {
    if (rewordingOf !== null) return `${WORDING_TAG}=reworded`;
    return reworded.has(id) ? `${WORDING_TAG}=original` : undefined;
  });
  return [...byTag, ...byWording.sort((a, b) => compareCodePoints(a.name, b.name))];
}
