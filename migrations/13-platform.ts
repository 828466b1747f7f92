import { SqlMigration } from './sql-migration.js';

/** Latin, Greek, Cyrillic and Armenian. These blocks are full, so every version of Node gives the same letters. */
const ALPHABETS = [
  { first: 0x41, last: 0x58f },
  { first: 0x1e00, last: 0x1fff },
];
const CAPITALS = ALPHABETS.flatMap(({ first, last }) =>
  Array.from({ length: last - first + 1 }, (_, offset) => String.fromCodePoint(first + offset)),
).filter((letter) => letter !== letter.toLowerCase());
// The lower case of İ is an i followed by a dot, and `translate` takes one character for each.
const SMALL_LETTERS = CAPITALS.map((letter) => letter.toLowerCase().charAt(0));

export class Platform1790000000013 extends SqlMigration {
  protected readonly sql = `
    -- pg-boss counts a job's errors.
    ALTER TABLE jobs DROP errors;

    -- Like lower(), but the same in every locale. Greek has two small sigmas.
    CREATE FUNCTION fold_case(text) RETURNS text LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
      RETURN translate($1, '${CAPITALS.join('')}ς', '${SMALL_LETTERS.join('')}σ');

    -- A restore has already dropped it.
    DROP INDEX IF EXISTS one_team_a_name;
    -- Some locales let "Équipe" and "équipe" be two teams. Both stay, and the second gets a number.
    DO $$
    DECLARE
      team teams;
      number integer;
    BEGIN
      FOR team IN
        SELECT * FROM teams t WHERE EXISTS (
          SELECT FROM teams WHERE campaign_id = t.campaign_id AND baseline = t.baseline
            AND name COLLATE "C" < t.name AND fold_case(name) = fold_case(t.name))
        ORDER BY name COLLATE "C"
      LOOP
        number := 2;
        WHILE EXISTS (
          SELECT FROM teams
          WHERE campaign_id = team.campaign_id AND fold_case(name) = fold_case(format('%s (%s)', team.name, number))
        ) LOOP
          number := number + 1;
        END LOOP;
        UPDATE teams SET name = format('%s (%s)', team.name, number) WHERE id = team.id;
      END LOOP;
    END $$;
    CREATE UNIQUE INDEX one_team_a_name ON teams (campaign_id, fold_case(name), baseline);

    -- The only campaign that a demo account may enter.
    ALTER TABLE campaigns ADD is_demo boolean NOT NULL DEFAULT false;
    UPDATE campaigns c SET is_demo = true WHERE slug = 'equer-demo'
      AND EXISTS (SELECT FROM memberships JOIN users u ON u.id = user_id WHERE campaign_id = c.id AND u.is_demo);

    -- A demo account that is already in a real campaign becomes an ordinary one. It keeps its roles and its password,
    -- and loses the other ways in, which a printed link may have given.
    WITH promoted AS (
      UPDATE users u SET is_demo = false WHERE is_demo AND (is_admin OR EXISTS (
        SELECT FROM memberships JOIN campaigns c ON c.id = campaign_id WHERE user_id = u.id AND NOT c.is_demo))
      RETURNING id),
    ended_links AS (DELETE FROM one_time_links WHERE purpose = 'welcome' AND user_id IN (SELECT id FROM promoted)),
    ended_logins AS (DELETE FROM logins WHERE user_id IN (SELECT id FROM promoted)),
    ended_tokens AS (DELETE FROM api_tokens WHERE user_id IN (SELECT id FROM promoted))
    DELETE FROM identities WHERE user_id IN (SELECT id FROM promoted);
  `;
}
