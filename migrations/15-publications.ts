import type { QueryRunner } from 'typeorm';
import { SqlMigration } from './sql-migration.js';

interface Stored {
  campaign_id: string;
  number: number;
  note: string | null;
  names: string[];
  tasks: { id: string; withdrawn: { id: string; reason: string }[] }[] | null;
}

/** The audit log is the only record of the renames made so far. */
const RENAMES = `SELECT campaign_id, at, substring(what ->> 'en' FROM '^Renamed the team "(.*)" to ".*"\\.$') AS name
  FROM audit_entries WHERE what ->> 'en' LIKE 'Renamed the team "%" to "%".'`;

const PUBLICATIONS = `
  SELECT campaign_id, number, note,
    ARRAY(
      SELECT name FROM teams WHERE campaign_id = p.campaign_id AND NOT baseline
      UNION SELECT r.name FROM runs r JOIN teams t ON t.id = r.team_id
        WHERE t.campaign_id = p.campaign_id AND NOT t.baseline
      UNION SELECT name FROM (${RENAMES}) renames WHERE campaign_id = p.campaign_id AND at >= p.published_at
    ) AS names,
    (SELECT json_agg(json_build_object('id', task_id, 'withdrawn', ranking -> 'withdrawn')) FROM published_tasks
      WHERE campaign_id = p.campaign_id AND number = p.number AND anonymous) AS tasks
  FROM publications p`;

/** The rule by which the stored publications were blanked each time they were read. Their texts must not change. */
function blankedAsBefore(text: string, names: string[]): string {
  const patterns = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => {
      const bare = name.normalize('NFD').replace(/\p{M}/gu, '');
      const words = bare.match(/[\p{L}\p{N}]+/gu) ?? [bare.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')];
      return words.map((word) => word.replace(/\p{L}/gu, '$&\\p{M}*')).join('[^\\p{L}\\p{N}]{0,3}');
    });
  const sought = patterns.filter(Boolean).join('|');
  if (!sought) return text;
  const anyName = new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])(?:${sought})(?![\\p{L}\\p{M}])`, 'giu');
  return text.normalize('NFD').replace(anyName, '[…]').normalize('NFC');
}

export class Publications1790000000015 extends SqlMigration {
  protected readonly sql = `
    -- anonymous_*: the texts as they are shown while teams are anonymous. fingerprint: tells a repeated request.
    ALTER TABLE publications ADD anonymous_note text, ADD fingerprint text;
    ALTER TABLE published_tasks ADD anonymous_withdrawn jsonb NOT NULL DEFAULT '[]';

    -- People go on calling a team by its old name, which gives it away as much as the new one.
    CREATE TABLE former_team_names (
      campaign_id uuid NOT NULL REFERENCES campaigns ON DELETE CASCADE,
      name text NOT NULL,
      PRIMARY KEY (campaign_id, name)
    );
    INSERT INTO former_team_names SELECT DISTINCT campaign_id, name FROM (${RENAMES}) renames;
    CREATE FUNCTION keep_former_team_name() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        INSERT INTO former_team_names VALUES (OLD.campaign_id, OLD.name) ON CONFLICT DO NOTHING;
        RETURN NULL;
      END $$;
    CREATE TRIGGER renamed AFTER UPDATE OF name ON teams
      FOR EACH ROW WHEN (OLD.name <> NEW.name AND NOT OLD.baseline) EXECUTE FUNCTION keep_former_team_name();

    UPDATE tasks SET takes_later_runs = false WHERE takes_later_runs
      AND (SELECT stage FROM published_tasks WHERE task_id = tasks.id ORDER BY number DESC LIMIT 1) = 'preliminary';
  `;

  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    await runner.query(`
      ALTER TABLE publications DISABLE TRIGGER frozen;
      ALTER TABLE published_tasks DISABLE TRIGGER frozen`);
    for (const { campaign_id, number, note, names, tasks } of (await runner.query(PUBLICATIONS)) as Stored[]) {
      await runner.query('UPDATE publications SET anonymous_note = $3 WHERE campaign_id = $1 AND number = $2', [
        campaign_id,
        number,
        note && blankedAsBefore(note, names),
      ]);
      for (const { id, withdrawn } of tasks ?? []) {
        const blanked = withdrawn.map((one) => ({ ...one, reason: blankedAsBefore(one.reason, names) }));
        await runner.query('UPDATE published_tasks SET anonymous_withdrawn = $3 WHERE task_id = $1 AND number = $2', [
          id,
          number,
          JSON.stringify(blanked),
        ]);
      }
    }
    await runner.query(`
      ALTER TABLE publications ENABLE TRIGGER frozen;
      ALTER TABLE published_tasks ENABLE TRIGGER frozen`);
  }
}
