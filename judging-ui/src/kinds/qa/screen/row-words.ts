import type { TFunction } from 'i18next';

/** The translator of the rows. They say the same few things hundreds of times, so each is translated once. */
export type RowWords = TFunction<['qa', 'judging']>;

export function rowWords(t: RowWords): RowWords {
  const known = new Map<string, unknown>();
  return new Proxy(t, {
    apply(target, self, request: unknown[]): unknown {
      const key = JSON.stringify(request);
      if (!known.has(key)) known.set(key, Reflect.apply(target, self, request));
      return known.get(key);
    },
  });
}
