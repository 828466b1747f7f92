import { SqlMigration } from './sql-migration.js';

export class Accounts1790000000002 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE users (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      login text NOT NULL CONSTRAINT one_account_a_login UNIQUE,
      name text NOT NULL,
      password_hash text,
      is_admin boolean NOT NULL DEFAULT false,
      is_demo boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL DEFAULT now()
    );

    CREATE TABLE logins (
      sid text PRIMARY KEY,
      sess jsonb NOT NULL,
      expire timestamptz NOT NULL,
      user_id uuid GENERATED ALWAYS AS ((sess #>> '{passport,user}')::uuid) STORED
    );
    CREATE INDEX logins_of_user ON logins (user_id);

    CREATE TABLE api_tokens (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      user_id uuid NOT NULL REFERENCES users ON DELETE CASCADE,
      name text NOT NULL,
      token_hash text NOT NULL UNIQUE,
      created_at timestamptz NOT NULL DEFAULT now()
    );

    CREATE TABLE one_time_links (
      token_hash text PRIMARY KEY,
      purpose text NOT NULL,
      user_id uuid REFERENCES users ON DELETE CASCADE,
      expires_at timestamptz NOT NULL
    );
  `;
}
