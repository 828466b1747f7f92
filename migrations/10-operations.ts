import { SqlMigration } from './sql-migration.js';

export class Operations1790000000010 extends SqlMigration {
  protected readonly sql = `
    -- Attempts that ended in an error, and those whose worker went silent.
    ALTER TABLE jobs ADD errors integer NOT NULL DEFAULT 0, ADD silences integer NOT NULL DEFAULT 0;

    CREATE TABLE identities (
      issuer text NOT NULL,
      subject text NOT NULL,
      user_id uuid NOT NULL REFERENCES users,
      PRIMARY KEY (issuer, subject)
    );
    CREATE INDEX identities_of_user ON identities (user_id);

    ALTER TABLE users ADD erased boolean NOT NULL DEFAULT false;
    -- Digests of the names that an erased judge has in files, so that an old folder does not bring their labels twice.
    ALTER TABLE judges ADD former_names text[] NOT NULL DEFAULT '{}';

    -- The accounts and invitations that an entry is about, and the words by which it names them.
    ALTER TABLE audit_entries ADD subjects uuid[] NOT NULL DEFAULT '{}', ADD names text[] NOT NULL DEFAULT '{}';
    DROP TRIGGER append_only ON audit_entries;
    CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE OR UPDATE OF campaign_id, task_id, user_id, kind, at, subjects
      ON audit_entries FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
    -- An entry's words change once at most, when an erasure takes its names out.
    CREATE TRIGGER erasure_only BEFORE UPDATE ON audit_entries
      FOR EACH ROW WHEN (OLD.names = '{}' OR NEW.names <> '{}') EXECUTE FUNCTION refuse_change();
  `;
}
