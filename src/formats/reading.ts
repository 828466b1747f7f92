import { type Encoding, ENCODING_NAMES } from '../evaluation/encodings.js';
import type { Localized } from '../evaluation/language.js';

export const SEPARATORS = { tab: '\t', comma: ',', semicolon: ';', pipe: '|' } as const;
export type Separator = keyof typeof SEPARATORS;
export const SEPARATOR_NAMES = Object.keys(SEPARATORS) as Separator[];

/** What the user says of a file. */
export interface ReadingHints {
  encoding?: Encoding | undefined;
  separator?: Separator | undefined;
  sheet?: string | undefined;
}

/** How a file was read. What does not apply to its format is null. */
export interface Reading {
  /** `tsv`, `csv`, `xlsx`, `json`, `jsonl`, or a dialect's name. */
  format: string;
  encoding: Encoding | null;
  separator: Separator | null;
  sheet: string | null;
}

const FORMAT_NAMES: Record<string, string> = { tsv: 'TSV', csv: 'CSV', json: 'JSON', jsonl: 'JSON Lines' };
const SEPARATOR_WORDS: Record<Separator, Localized> = {
  tab: { en: 'tabs', fr: 'tabulations' },
  comma: { en: 'commas', fr: 'virgules' },
  semicolon: { en: 'semicolons', fr: 'points-virgules' },
  pipe: { en: 'vertical bars', fr: 'barres verticales' },
};

export function describeReading({ format, encoding, separator, sheet }: Reading): Localized {
  const list = (separated: string | null, onSheet: string | null): string =>
    [FORMAT_NAMES[format] ?? format, encoding && ENCODING_NAMES[encoding], separated, onSheet]
      .filter(Boolean)
      .join(', ');
  return {
    en: `Read as ${list(separator && SEPARATOR_WORDS[separator].en, sheet && `sheet "${sheet}"`)}.`,
    fr: `Lu comme ${list(separator && SEPARATOR_WORDS[separator].fr, sheet && `feuille « ${sheet} »`)}.`,
  };
}
