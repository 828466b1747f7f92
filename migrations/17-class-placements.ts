import { SqlMigration } from './sql-migration.js';

export class ClassPlacements1790000000017 extends SqlMigration {
  protected readonly sql = `
    -- The class in which a decision put or left an item of a list question. A null class takes a placement back.
    CREATE TABLE class_placements (
      item_id uuid NOT NULL REFERENCES items ON DELETE CASCADE,
      judgment_id uuid NOT NULL REFERENCES judgments ON DELETE CASCADE,
      class text,
      PRIMARY KEY (item_id, judgment_id)
    );
    CREATE INDEX class_placements_of_judgment ON class_placements (judgment_id);
  `;
}
