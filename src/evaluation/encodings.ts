/** The encodings that a user can choose for a file, in a command or on a page. */
export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252', 'iso-8859-15', 'macintosh'] as const;
export type Encoding = (typeof ENCODINGS)[number];

export function isEncoding(name: string): name is Encoding {
  return (ENCODINGS as readonly string[]).includes(name);
}

/** By the code of a problem, the encodings that could cure it. The likeliest comes first. */
export const ENCODINGS_TO_TRY: Partial<Record<string, readonly Encoding[]>> = {
  'unknown-encoding': ['windows-1252', 'iso-8859-15', 'macintosh'],
  'wrong-encoding': ['macintosh', 'iso-8859-15', 'utf-8'],
  'mixed-encoding': ['utf-8'],
  'unmarked-utf16': ['utf-16le', 'utf-16be'],
};

export const ENCODING_NAMES: Record<Encoding, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Windows-1252 (Latin-1)',
  'iso-8859-15': 'ISO 8859-15 (Latin-9)',
  macintosh: 'Mac Roman',
};
