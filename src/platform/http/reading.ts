import { z } from 'zod';
import { ENCODINGS } from '../../evaluation/encodings.js';
import type { Language } from '../../evaluation/language.js';
import { describeReading, type Reading, type ReadingHints, SEPARATOR_NAMES } from '../../formats/reading.js';
import { shortText } from '../../kinds/schemas.js';
import { namedObject } from './schemas.js';

/** The field of an upload that says how to read its text. */
export const encodingFields = z.strictObject({
  encoding: z.enum(ENCODINGS).optional().describe('For text that is not UTF-8, and has no BOM or declaration.'),
});

/** The fields of an upload that say how to read its table. */
export const readingFields = encodingFields.extend({
  separator: z.enum(SEPARATOR_NAMES).optional().describe('In place of the separator that would be detected.'),
  sheet: shortText().optional().describe("A workbook's sheet; by default, the one that has the table's columns."),
});

export const readingSchema = namedObject('Reading', {
  format: z.string(),
  encoding: z.enum(ENCODINGS).nullable(),
  separator: z.enum(SEPARATOR_NAMES).nullable(),
  sheet: z.string().nullable(),
  summary: z.string().describe('The same, as a sentence.'),
});
type ShownReading = z.infer<typeof readingSchema>;

export function hintsIn({ encoding, separator, sheet }: ReadingHints): ReadingHints {
  return { encoding, separator, sheet };
}

export function showReading(reading: Reading | null, language: Language): ShownReading | null {
  return reading && { ...reading, summary: describeReading(reading)[language] };
}
