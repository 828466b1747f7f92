import { SqlMigration } from './sql-migration.js';

export class OversizedResponses1790000000012 extends SqlMigration {
  protected readonly sql = `
    -- Responses of any length were accepted, and scoring one could use up the server's memory. They are cut to the
    -- longest that a run may now hold. Each run's file stays as it was uploaded.
    UPDATE responses SET answer = left(answer, 100000) WHERE octet_length(answer) > 100000;
    UPDATE responses SET passage = left(passage, 100000) WHERE octet_length(passage) > 100000;
    UPDATE responses SET extras = (SELECT jsonb_object_agg(key, left(value, 1000000)) FROM jsonb_each_text(extras))
      WHERE octet_length(extras::text) > 1000000;
    UPDATE items SET content = content || jsonb_build_object(
        'answer', left(content ->> 'answer', 100000), 'passage', left(content ->> 'passage', 100000))
      WHERE octet_length(content::text) > 100000;
  `;
}
