import { countEach, ratio, sum } from '../../evaluation/collections.js';

/** Each run of letters or digits, and each other character that is not a space. */
export function tokensOf(text: string): string[] {
  return (
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+|\S/gu) ?? []
  );
}

export interface BleuCounts {
  matches: number;
  length: number;
  referenceLength: number;
}

export function bleuCounts(output: readonly string[], references: readonly (readonly string[])[]): BleuCounts {
  const counts = references.map((reference) => countEach(reference));
  const matches = sum(countEach(output), ([token, count]) =>
    Math.min(count, Math.max(0, ...counts.map((one) => one.get(token) ?? 0))),
  );
  const gap = (length: number): number => Math.abs(length - output.length);
  const [referenceLength = 0] = references.map(({ length }) => length).sort((a, b) => gap(a) - gap(b) || a - b);
  return { matches, length: output.length, referenceLength };
}

/** Over all the outputs together. */
export function bleu1(all: readonly BleuCounts[]): number {
  const length = sum(all, (one) => one.length);
  if (length === 0) return 0;
  return (
    (sum(all, (one) => one.matches) / length) *
    Math.min(1, Math.exp(1 - sum(all, (one) => one.referenceLength) / length))
  );
}

function longestCommonSubsequence(a: readonly string[], b: readonly string[]): number {
  const row = new Int32Array(b.length + 1);
  const inB = new Set(b);
  for (const token of a) {
    if (!inB.has(token)) continue;
    for (let at = 1, diagonal = 0; at <= b.length; at++) {
      const above = row[at] as number;
      row[at] = token === b[at - 1] ? diagonal + 1 : Math.max(above, row[at - 1] as number);
      diagonal = above;
    }
  }
  return row[b.length] as number;
}

const BETA_SQUARED = 1.2 ** 2;

/** As at MS MARCO: precision and recall are each at their best over the references. */
export function rougeL(output: readonly string[], references: readonly (readonly string[])[]): number {
  const common = references.map((reference) => ({
    shared: longestCommonSubsequence(output, reference),
    length: reference.length,
  }));
  const precision = Math.max(0, ...common.map(({ shared }) => ratio(shared, output.length) ?? 0));
  const recall = Math.max(0, ...common.map(({ shared, length }) => ratio(shared, length) ?? 0));
  return ratio((1 + BETA_SQUARED) * precision * recall, recall + BETA_SQUARED * precision) ?? 0;
}

/** No trigram spans two outputs. */
export function distinctTrigrams(outputs: readonly (readonly string[])[]): number | null {
  // Tokens are numbered, because millions of trigrams as strings would take several times the time and the memory.
  const numbers = new Map<string, number>();
  for (const tokens of outputs) {
    for (const token of tokens) if (!numbers.has(token)) numbers.set(token, numbers.size);
  }
  const sequels = Array.from(numbers, (): number[] => []);
  for (const tokens of outputs) {
    const numbered = tokens.map((token) => numbers.get(token) as number);
    for (let at = 2; at < numbered.length; at++) {
      const pair = (numbered[at - 1] as number) * numbers.size + (numbered[at] as number);
      sequels[numbered[at - 2] as number]?.push(pair);
    }
  }
  return ratio(
    sum(sequels, (pairs) => new Set(pairs).size),
    sum(sequels, (pairs) => pairs.length),
  );
}
