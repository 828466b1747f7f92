import { SqlMigration } from './sql-migration.js';

export class Results1790000000008 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE publications (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      number integer NOT NULL,
      published_by uuid NOT NULL REFERENCES users,
      published_at timestamptz NOT NULL DEFAULT now(),
      tasks jsonb NOT NULL,
      PRIMARY KEY (campaign_id, number)
    );
    CREATE TRIGGER frozen BEFORE UPDATE OR DELETE OR TRUNCATE ON publications
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
  `;
}
