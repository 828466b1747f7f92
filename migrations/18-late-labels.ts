import { SqlMigration } from './sql-migration.js';

export class LateLabels1790000000018 extends SqlMigration {
  protected readonly sql = `
    -- A label or a vote that arrived while the judging was ended. It waits for the judging to be resumed.
    CREATE TABLE late_judgments (
      judgment_id uuid PRIMARY KEY REFERENCES judgments ON DELETE CASCADE,
      -- Judgments never change, so it comes to count as a copy, which takes this id.
      copy_id uuid NOT NULL DEFAULT gen_random_uuid(),
      waiting boolean NOT NULL DEFAULT true
    );

    -- The audit log tells which uncounted labels arrived after an end, and whether their judge or their question was
    -- since set aside. They only start waiting here: no score changes before the judging is next resumed.
    INSERT INTO late_judgments (judgment_id)
    SELECT j.id FROM judgments j JOIN items i ON i.id = j.item_id JOIN judges ON judges.id = j.judge_id
    WHERE j.surplus
      AND (SELECT what ->> 'en' FROM audit_entries
           WHERE campaign_id = judges.campaign_id AND task_id = i.task_id AND at <= j.created_at
             AND what ->> 'en' IN ('Ended the judging', 'Resumed the judging')
           ORDER BY id DESC LIMIT 1) = 'Ended the judging'
      AND NOT EXISTS (SELECT FROM excluded_judges WHERE task_id = i.task_id AND judge_id = j.judge_id)
      AND NOT EXISTS (
        SELECT FROM audit_entries WHERE campaign_id = judges.campaign_id AND task_id = i.task_id AND at >= j.created_at
          AND (starts_with(what ->> 'en', 'Reopened question ' || i.question || ', setting aside')
            OR what ->> 'en' LIKE 'Let % judge again' AND judges.user_id = ANY (subjects)));

    -- A slot follows its judge's mark as a specialist, even one that was changed after the label.
    UPDATE assignments a SET specialist = m.specialist
    FROM judges j JOIN memberships m USING (campaign_id, user_id)
    WHERE j.id = a.judge_id AND a.specialist <> m.specialist;
  `;
}
