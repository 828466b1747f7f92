import { SqlMigration } from './sql-migration.js';

export class Campaigns1790000000003 extends SqlMigration {
  protected readonly sql = `
    CREATE TABLE campaigns (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      slug text NOT NULL CONSTRAINT one_campaign_an_id UNIQUE,
      title text NOT NULL,
      description text NOT NULL DEFAULT '',
      language text NOT NULL,
      timezone text NOT NULL,
      registration_open boolean NOT NULL DEFAULT false,
      created_at timestamptz NOT NULL DEFAULT now()
    );

    CREATE TABLE tasks (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      slug text NOT NULL,
      position integer NOT NULL,
      title text NOT NULL,
      kind text NOT NULL,
      guidelines text NOT NULL DEFAULT '',
      rules jsonb NOT NULL,
      rehearsal boolean NOT NULL DEFAULT false,
      target_mix jsonb,
      licence text NOT NULL DEFAULT '',
      corpus_id uuid,
      corpus_at timestamptz,
      questions_at timestamptz,
      deadline_at timestamptz,
      opened_at timestamptz,
      closed_at timestamptz,
      judging_depth integer CHECK (judging_depth >= 1),
      judging_ended boolean NOT NULL DEFAULT false,
      takes_later_runs boolean NOT NULL DEFAULT false,
      judges_later_runs boolean NOT NULL DEFAULT false,
      extensions jsonb NOT NULL DEFAULT '[]',
      suspension jsonb,
      CONSTRAINT one_task_an_id UNIQUE (campaign_id, slug)
    );

    CREATE TABLE audit_entries (
      id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      campaign_id uuid NOT NULL REFERENCES campaigns,
      task_id uuid,
      user_id uuid NOT NULL REFERENCES users,
      kind text NOT NULL,
      what jsonb NOT NULL,
      at timestamptz NOT NULL DEFAULT now()
    );
    CREATE INDEX audit_of_campaign ON audit_entries (campaign_id, id);
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries
      FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

    CREATE TABLE teams (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      name text NOT NULL,
      -- Holds the campaign's baseline runs. It has no member, and is in no list of teams.
      baseline boolean NOT NULL DEFAULT false,
      UNIQUE (campaign_id, id)
    );
    CREATE UNIQUE INDEX one_team_a_name ON teams (campaign_id, lower(name), baseline);

    CREATE TABLE memberships (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      user_id uuid NOT NULL REFERENCES users,
      roles text[] NOT NULL CHECK (roles <@ '{organizer,participant,judge,adjudicator}' AND roles <> '{}'),
      team_id uuid,
      specialist boolean NOT NULL DEFAULT false,
      -- They judged or organized before joining a team.
      saw_key boolean NOT NULL DEFAULT false,
      PRIMARY KEY (campaign_id, user_id),
      FOREIGN KEY (campaign_id, team_id) REFERENCES teams (campaign_id, id),
      CHECK (('participant' = ANY (roles)) = (team_id IS NOT NULL))
    );
    CREATE INDEX memberships_of_user ON memberships (user_id);

    CREATE TABLE former_organizers (
      campaign_id uuid NOT NULL REFERENCES campaigns,
      user_id uuid NOT NULL REFERENCES users,
      PRIMARY KEY (campaign_id, user_id)
    );

    CREATE TABLE registrations (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      user_id uuid NOT NULL REFERENCES users,
      team text NOT NULL,
      state text NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'approved', 'declined')),
      reason text NOT NULL DEFAULT '',
      requested_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (user_id, campaign_id)
    );

    CREATE TABLE invitations (
      id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
      campaign_id uuid NOT NULL REFERENCES campaigns,
      token_hash text NOT NULL UNIQUE,
      name text NOT NULL,
      email text,
      mail_job uuid,
      sender_id uuid NOT NULL REFERENCES users,
      role text NOT NULL,
      team_id uuid,
      expires_at timestamptz NOT NULL,
      FOREIGN KEY (campaign_id, team_id) REFERENCES teams (campaign_id, id),
      CHECK ((role = 'participant') = (team_id IS NOT NULL))
    );

    -- A team enters a task with its first upload. The row is also the lock on its quota.
    CREATE TABLE task_entries (
      task_id uuid NOT NULL REFERENCES tasks,
      team_id uuid NOT NULL REFERENCES teams,
      PRIMARY KEY (task_id, team_id)
    );
  `;
}
