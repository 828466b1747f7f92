import { SqlMigration } from './sql-migration.js';

export class People1790000000016 extends SqlMigration {
  protected readonly sql = `
    -- salt: with a secret that no backup holds, it gives the link again to a request that is repeated.
    ALTER TABLE invitations ADD specialist boolean NOT NULL DEFAULT false, ADD salt text;

    -- The names and addresses on the invitations that the member accepted.
    ALTER TABLE memberships ADD invited_as text[] NOT NULL DEFAULT '{}';

    -- Someone's latest removal. It has a team when it was that team's doing, and none when it was an organizer's.
    CREATE TABLE removals (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      user_id uuid NOT NULL REFERENCES users,
      team_id uuid REFERENCES teams ON DELETE CASCADE,
      removed_at timestamptz NOT NULL,
      PRIMARY KEY (campaign_id, user_id)
    );

    -- Until now, only the audit log knew these two things.
    CREATE VIEW logged_names AS
      SELECT DISTINCT entry.campaign_id, entry.subjects[1] AS user_id, name
      FROM audit_entries entry CROSS JOIN unnest(entry.subjects) AS subject
        JOIN audit_entries about ON about.campaign_id = entry.campaign_id AND about.subjects[1] = subject
        CROSS JOIN unnest(about.names) AS name;

    UPDATE memberships m SET invited_as = logged.names
    FROM (SELECT campaign_id, user_id, array_agg(name) AS names FROM logged_names GROUP BY 1, 2) logged
    WHERE logged.campaign_id = m.campaign_id AND logged.user_id = m.user_id;

    INSERT INTO removals
    SELECT DISTINCT ON (entry.campaign_id, removed.id) entry.campaign_id, removed.id, team.id, entry.at
    FROM audit_entries entry
      JOIN users removed ON removed.id = entry.subjects[1] AND NOT removed.erased
      LEFT JOIN teams team ON team.campaign_id = entry.campaign_id AND NOT team.baseline
        AND strpos(entry.what ->> 'en', 'team "' || team.name || '"') > 0
        AND NOT EXISTS (SELECT FROM users WHERE id = entry.user_id AND is_admin)
        AND NOT EXISTS (SELECT FROM former_organizers WHERE campaign_id = entry.campaign_id AND user_id = entry.user_id)
        AND NOT EXISTS (SELECT FROM memberships
          WHERE campaign_id = entry.campaign_id AND user_id = entry.user_id AND 'organizer' = ANY (roles))
    WHERE entry.what ->> 'en' LIKE 'Removed %'
    ORDER BY entry.campaign_id, removed.id, entry.id DESC;

    -- The spare links of those who were removed.
    DELETE FROM invitations i USING removals r JOIN logged_names logged USING (campaign_id, user_id)
    WHERE i.campaign_id = r.campaign_id AND (r.team_id IS NULL OR r.team_id = i.team_id)
      AND i.expires_at - interval '14 days' < r.removed_at AND lower(logged.name) IN (lower(i.name), i.email);

    DROP VIEW logged_names;

    ALTER TABLE campaigns ADD archived boolean NOT NULL DEFAULT false;

    -- The one way to delete a label, a publication or an audit entry is to delete its whole campaign.
    CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP = 'DELETE' AND current_setting('palmares.deleting_campaign', true) = 'on' THEN
        RETURN OLD;
      END IF;
      RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
    END $$;
  `;
}
