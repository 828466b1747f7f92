import { z } from 'zod';

/** A setting that is a whole number. */
export function size(least: number, most: number): z.ZodCoercedNumber {
  return z.coerce.number().int().min(least).max(most);
}

export function times<Item>(count: number, item: Item): Item[] {
  return Array.from({ length: count }, () => item);
}

/** Stands in an estimate for a text that the model has yet to write. */
export const filler = (tokens: number): string => 'xxx '.repeat(tokens);
