import { countEach, sum } from '../evaluation/collections.js';

export const CUT_MARK = '[…]';

/** A text is searched in stretches, of which so many make an excerpt. */
const STRETCHES = 5;

function folded(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

function stretchesOf(text: string, length: number): string[] {
  return Array.from({ length: Math.ceil(text.length / length) }, (_, at) => text.slice(at * length, (at + 1) * length));
}

/** Where the first of the quotes that the text holds begins. Among equals, and without any, the rarest words decide. */
function bestStretch(stretches: readonly string[], about: readonly string[]): number {
  const quotes = about.map(folded).filter((quote) => quote !== '');
  const wanted = new Set(quotes.flatMap((quote) => quote.split(' ')));
  const words = stretches.map((stretch) => [...new Set(folded(stretch).split(' '))].filter((word) => wanted.has(word)));
  const counts = countEach(words.flat());
  const merits = stretches.map((stretch, at) => {
    const withNext = folded(stretch + (stretches[at + 1] ?? ''));
    const ownLength = folded(stretch).length;
    const held = quotes.findIndex((quote) => withNext.slice(0, ownLength + quote.length).includes(quote));
    const rarity = sum(words[at] ?? [], (word) => 1 / (counts.get(word) ?? 1));
    return (held < 0 ? 0 : (quotes.length - held) * (wanted.size + 1)) + rarity;
  });
  return merits.indexOf(merits.reduce((best, merit) => Math.max(best, merit)));
}

/** At most `limit` characters of a text, around what it is read for, or else from its start. Each cut is marked. */
export function excerpt(text: string, about: readonly string[], limit: number): string {
  if (text.length <= limit) return text;
  const length = Math.ceil(limit / STRETCHES);
  const middle = (bestStretch(stretchesOf(text, length), about) + 0.5) * length;
  const start = Math.max(0, Math.min(Math.round(middle - limit / 2), text.length - limit));
  const kept = text.slice(start, start + limit).replace(/\p{Cs}/gu, '');
  return [start > 0 ? CUT_MARK : '', kept, start + limit < text.length ? CUT_MARK : ''].join(' ').trim();
}
