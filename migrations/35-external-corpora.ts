import { SqlMigration } from './sql-migration.js';

export class ExternalCorpora1790000000035 extends SqlMigration {
  protected readonly sql = `
    ALTER TABLE tasks ADD external_corpus text,
      ADD CONSTRAINT one_corpus CHECK (corpus_id IS NULL OR external_corpus IS NULL);

    -- Apart from the documents of corpora, so that nothing that serves a corpus to teams can reach them.
    CREATE TABLE cited_documents (
      task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
      id text COLLATE "C" NOT NULL,
      title text,
      -- Null when an organizer has declared that the document does not exist.
      text text,
      extra jsonb NOT NULL DEFAULT '{}',
      stored_at timestamptz NOT NULL DEFAULT clock_timestamp(),
      PRIMARY KEY (task_id, id)
    );

    -- Set only where the corpus is external, once a run has brought the item into the pool.
    ALTER TABLE items ADD cited_document text COLLATE "C", ADD lacks_document boolean NOT NULL DEFAULT false;
    CREATE INDEX items_of_document ON items (task_id, cited_document) WHERE cited_document IS NOT NULL;

    -- An item's first mark comes with the run that brings it, which is counted anyway.
    CREATE FUNCTION note_item_document() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO task_changes (task_id, question) VALUES (NEW.task_id, NEW.question);
      RETURN NULL;
    END $$;
    CREATE TRIGGER note_item_document AFTER UPDATE OF lacks_document ON items FOR EACH ROW
      WHEN (OLD.cited_document IS NOT NULL AND OLD.lacks_document <> NEW.lacks_document)
      EXECUTE FUNCTION note_item_document();
  `;
}
