import { SqlMigration } from './sql-migration.js';

export class RunEncodings1790000000019 extends SqlMigration {
  protected readonly sql = `
    -- Encodings used to be guessed. The guess becomes the run's own choice, so that its file can still be read.
    -- An uploaded run recorded how it was read. One that came from a folder has only its warning, or its first bytes.
    WITH guessed AS (
      SELECT id, CASE
        WHEN reading ->> 'encoding' IS NOT NULL THEN nullif(reading ->> 'encoding', 'utf-8')
        WHEN problems @> '[{"code": "legacy-encoding"}]' THEN 'windows-1252'
        WHEN start ~ '^((?!00)..00){3}' THEN 'utf-16le'
        WHEN start ~ '^(00(?!00)..){3}' THEN 'utf-16be'
      END AS encoding
      FROM runs LEFT JOIN LATERAL (
        SELECT encode(substring(bytes FOR 6), 'hex') AS start FROM file_chunks
        WHERE file_id = runs.file_id ORDER BY position LIMIT 1
      ) first_chunk ON true
    )
    UPDATE runs SET hints = coalesce(hints, '{}') || jsonb_build_object('encoding', guessed.encoding)
    FROM guessed WHERE guessed.id = runs.id AND guessed.encoding IS NOT NULL;
  `;
}
