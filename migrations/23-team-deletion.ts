import { SqlMigration } from './sql-migration.js';

export class TeamDeletion1790000000023 extends SqlMigration {
  protected readonly sql = `
    -- A licence was accepted by a person, and that record stays when their team is deleted.
    ALTER TABLE licence_acceptances DROP CONSTRAINT licence_acceptances_team_id_fkey,
      ADD FOREIGN KEY (team_id) REFERENCES teams ON DELETE SET NULL;
  `;
}
