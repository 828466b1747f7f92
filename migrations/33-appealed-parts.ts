import { SqlMigration } from './sql-migration.js';

export class AppealedParts1790000000033 extends SqlMigration {
  protected readonly sql = `
    -- Where a response is graded part by part: which one is contested, and on which scale.
    ALTER TABLE appeals ADD part text, ADD scale text;
  `;
}
