import { SqlMigration } from './sql-migration.js';

export class ItemTypes1790000000011 extends SqlMigration {
  protected readonly sql = `
    -- An item's content and a judgment's value are JSON, whose shape belongs to the task's type of item.
    ALTER TABLE items ADD content jsonb NOT NULL DEFAULT '{}';
    UPDATE items SET content = jsonb_build_object('unit', unit, 'document', document, 'answer', answer, 'passage', passage)
    WHERE runs IS NULL;
    ALTER TABLE items DROP unit, DROP document, DROP answer, DROP passage, ALTER content DROP DEFAULT;

    -- A null value takes a judgment back.
    DROP VIEW counted_judgments;
    ALTER TABLE judgments ADD value jsonb, DISABLE TRIGGER append_only;
    UPDATE judgments SET value = CASE
      WHEN answers IS NULL THEN jsonb_build_object('label', label, 'class', class)
      ELSE jsonb_build_object('answers', answers) END
    WHERE label IS NOT NULL;
    ALTER TABLE judgments DROP label, DROP class, DROP answers, ENABLE TRIGGER append_only;
    CREATE VIEW counted_judgments AS SELECT * FROM judgments j
      WHERE NOT surplus AND NOT EXISTS (SELECT FROM judgments_set_aside WHERE judgment_id = j.id);

    -- A ballot is in the pool as any item is: through the responses that it shows.
    INSERT INTO pool_entries
    SELECT r.run_id, r.question, r.rank, i.id
    FROM items i JOIN responses r ON r.run_id = ANY (i.runs) AND r.question = i.question AND r.rank = 1
    WHERE i.needs_judges;
  `;
}
