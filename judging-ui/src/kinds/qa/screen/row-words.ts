import type { TFunction } from 'i18next';
import { memoize } from '../../../../../src/evaluation/collections';

/** The translator of the rows. They say the same few things hundreds of times, so each is translated once. */
export type RowWords = TFunction<['qa', 'judging']>;

export function rowWords(t: RowWords): RowWords {
  const translate = memoize((request: string): unknown => Reflect.apply(t, null, JSON.parse(request) as unknown[]));
  return ((...request: unknown[]) => translate(JSON.stringify(request))) as RowWords;
}
