import type { Localized } from '../evaluation/language.js';

export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'iso-8859-15', 'macintosh'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const SEPARATORS = { tab: '\t', comma: ',', semicolon: ';', pipe: '|' } as const;
export type Separator = keyof typeof SEPARATORS;
export const SEPARATOR_NAMES = Object.keys(SEPARATORS) as Separator[];

/** What the user says of a file, in place of what would be detected. */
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
const ENCODING_NAMES: Record<Encoding, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252 (Latin-1)',
  'iso-8859-15': 'ISO 8859-15 (Latin-9)',
  macintosh: 'Mac Roman',
};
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
