export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'iso-8859-15', 'macintosh'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const SEPARATORS = { tab: '\t', comma: ',', semicolon: ';', pipe: '|' } as const;
export type Separator = keyof typeof SEPARATORS;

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
