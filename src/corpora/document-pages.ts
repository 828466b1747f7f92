import type { EntityManager } from 'typeorm';
import type { CorpusDocument } from '../evaluation/model.js';
import { rows } from '../platform/database/sql.js';

export const PAGE_DOCUMENTS = 500;

/**
 * The documents whose ids come after `after`: as many as fit in about `bytes`, and at least one. The database knows
 * their sizes without reading them, so long documents come a few at a time even after many short ones.
 */
export function documentsAfter(
  manager: EntityManager,
  corpusId: string,
  after: string,
  bytes: number,
): Promise<CorpusDocument[]> {
  return rows(
    manager,
    `SELECT id, title, text, extra FROM (
       SELECT *, sum(size) OVER (ORDER BY id) - size AS bytes_before FROM (
         SELECT id, title, text, extra,
           octet_length(text) + coalesce(octet_length(title), 0) + pg_column_size(extra) AS size
         FROM documents WHERE corpus_id = $1 AND id > $2 ORDER BY id LIMIT ${PAGE_DOCUMENTS}) next) measured
     WHERE bytes_before < $3 ORDER BY id`,
    [corpusId, after, bytes],
  );
}
