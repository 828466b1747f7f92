import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A migration in plain SQL. There is no way down: going back means restoring a backup. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly sql: string;

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(this.sql);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward: restore a backup instead.'));
  }
}
