import { setImmediate } from 'node:timers/promises';

const ITEMS_BETWEEN_PAUSES = 5000;

/** Like `map`, but lets the server answer other requests along a long list. */
export async function mapWithPauses<Item, Result>(
  items: readonly Item[],
  convert: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) if (results.push(convert(item)) % ITEMS_BETWEEN_PAUSES === 0) await setImmediate();
  return results;
}
