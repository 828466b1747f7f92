/** For each constant of src/formats/limits.ts, what docs/formats.md calls it, and its unit. */
export const LIMIT_WORDING = {
  MAX_LINE_BYTES: ['A line', 'bytes'],
  MAX_TABLE_ROWS: ['A table', 'rows'],
  MAX_NESTING: ['Nesting', 'levels'],
  MAX_ID_LENGTH: ['An id, or the name of a judge, team or run', 'characters'],
  MAX_INTEGER: ['A count or a numeric setting', ''],
  'ARCHIVE_LIMITS.entries': ['An archive', 'entries'],
  'ARCHIVE_LIMITS.inflatedBytes': ['An archive or a gzipped file, once inflated', 'bytes'],
  MAX_CAMPAIGN_FILE_LENGTH: ['`campaign.yaml`', 'characters'],
  MAX_CAMPAIGN_VALUES: ['`campaign.yaml`, with its aliases expanded', 'keys and values'],
  MAX_CAMPAIGN_ALIASES: ['Aliases in `campaign.yaml`', ''],
  MAX_LISTED_PROBLEMS: ['Problems listed for a file', 'of each kind'],
};
