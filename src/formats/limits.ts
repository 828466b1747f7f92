const MIB = 1024 * 1024;

export const MAX_ID_LENGTH = 200;
/** In characters, like the two that follow. Any column that a table defines, unless it has a limit of its own. */
export const MAX_TEXT_LENGTH = 100_000;
export const MAX_SHORT_ANSWER_LENGTH = 10_000;
/** A column that may hold a list, and a tag of a question. */
export const MAX_LIST_LENGTH = 1_000_000;
/** Teams send runs, so their limits are tighter than those of other tables. This one is after unpacking. */
export const MAX_RUN_BYTES = 64 * MIB;
export const MAX_RUN_LINES = 1_000_000;
/** The memory that scoring a text run takes grows with its words and marks. */
export const MAX_RUN_TOKENS = 3_000_000;
/** In one long answer. Each may become an item to judge. */
export const MAX_CITATIONS = 1000;
/** Of one question. Each is an item to judge in every answer. */
export const MAX_NUGGETS = 200;
export { MAX_NUGGET_LENGTH } from '../evaluation/nuggets.js';
/** What a PostgreSQL `integer` holds. */
export const MAX_INTEGER = 2 ** 31 - 1;
export const MAX_LINE_BYTES = 64 * MIB;
export const MAX_TABLE_ROWS = 1_000_000;
/** SQuAD, QALD and TREC question files, and maps of predictions, are parsed in one piece. */
export const MAX_WHOLE_FILE_LENGTH = 128 * MIB;
/** An answer pattern's length, multiplied by its repeat counts. */
export const MAX_PATTERN_SIZE = 20_000;
export const MAX_NESTING = 50;
export const MAX_FILE_BYTES = 16_384 * MIB;
/** A table is held in memory, so its text is bounded too. */
export const MAX_TABLE_LENGTH = 256 * MIB;
export const MAX_TABLE_LINES = 20_000_000;
export const MAX_COLUMNS = 20_000;
export const MAX_RECORD_VALUES = 200_000;
/** In a JSON file that is parsed in one piece. */
export const MAX_DOCUMENT_VALUES = 5_000_000;
/** Of each kind, in one file. The files of one import share it. */
export const MAX_LISTED_PROBLEMS = 1000;
export const MAX_CAMPAIGN_FILE_LENGTH = MIB;
export const MAX_CAMPAIGN_VALUES = 20_000;
export const MAX_CAMPAIGN_ALIASES = 1000;

export interface ArchiveLimits {
  entries: number;
  inflatedBytes: number;
}

export const ARCHIVE_LIMITS: ArchiveLimits = { entries: 1_000_000, inflatedBytes: 16_384 * MIB };
/** Layers of zip, tar and gzip: gzipped files in a tar.gz make three. */
export const MAX_ARCHIVE_NESTING = 5;
/** How many times its own size an archive may inflate to, once past `MAX_INFLATION_FROM_BYTES`. */
export const MAX_INFLATION = 250;
export const MAX_INFLATION_FROM_BYTES = 64 * MIB;
/** A zip that holds a table is kept in memory. */
export const MAX_ZIPPED_TABLE_BYTES = 256 * MIB;
export const MAX_DOCUMENTS = 10_000_000;
/** In characters, markup included. */
export const MAX_DOCUMENT_LENGTH = 64 * MIB;
export const MAX_ENTITY_LENGTH = 100;

/** A workbook is read in memory. */
export const WORKBOOK_LIMITS = { inflatedBytes: 64 * MIB, merges: 10_000, mergedCells: 1_000_000 };

/** The id of a campaign or of a task, which goes into addresses and file names. */
export const SLUG = /^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$/;
