import { SqlMigration } from './sql-migration.js';

export class FolderHistories1790000000014 extends SqlMigration {
  protected readonly sql = `
    -- Digests of what a campaign's folders have said, field by field: the base against which the next one is merged.
    CREATE TABLE folder_histories (
      campaign_id uuid NOT NULL REFERENCES campaigns ON DELETE CASCADE,
      -- A download's version, a package's checksum, or '' for the folders that were written by hand.
      origin text NOT NULL,
      history json NOT NULL,
      PRIMARY KEY (campaign_id, origin)
    );

    -- A corpus file that holds the same documents as another, such as a download and its upload.
    CREATE TABLE equal_corpus_files (
      sha256 text PRIMARY KEY,
      same_as text NOT NULL
    );

    -- It held too little to tell a folder's edit from a later one. Without a history, every difference is asked about.
    DROP TABLE applied_folders;
  `;
}
