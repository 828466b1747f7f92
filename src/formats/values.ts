import { MAX_INTEGER } from './limits.js';

/** PostgreSQL stores neither U+0000 nor half of a surrogate pair. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && !/\p{Cs}/u.test(text);
}

/** Data frames write whole numbers as `1.0`. Three zeros are refused: `1.000` may be a thousand. */
export function parseInteger(text: string): number | null {
  const digits = /^([+-]?\d+)(?:[.,]0{1,2})?$/.exec(text)?.[1];
  return digits === undefined ? null : Number(digits);
}

export function parseCount(text: string): number | null {
  const count = parseInteger(text);
  return count !== null && count >= 1 && count <= MAX_INTEGER ? count : null;
}

/** Takes a decimal comma, except where it could separate thousands (`1,234`). */
export function parseDecimal(text: string): number | null {
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) return null;
  if (!/^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i.test(text)) return null;
  const value = Number(text.replace(',', '.'));
  return Number.isFinite(value) ? value : null;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
