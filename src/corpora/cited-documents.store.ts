import type { Readable } from 'node:stream';
import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import type { CorpusDocument } from '../evaluation/model.js';
import { streamOf } from '../formats/archive/bytes.js';
import { writeDocument } from '../formats/native.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { type DocumentText, loadDocuments } from './corpora.service.js';

// What a task has of its external corpus. Which documents are here tells what the runs cite, so nothing that a team can
// reach may read this table.

const DOCUMENTS_A_PAGE = 100;

/** In a file, a document that was declared missing is `{"id": ..., "text": "", "missing": true}`. */
const STAGED = `
  SELECT id, title, extra, CASE WHEN text <> '' OR NOT extra @> '{"missing": true}' THEN text END AS text
  FROM documents WHERE corpus_id = $2 AND (text <> '' OR NOT extra @> '{"withheld": true}')`;

/** The documents that judges read, wherever the task's corpus is. Those that it lacks are left out. */
export function documentsToJudge(manager: EntityManager, task: Task, ids: string[]): Promise<DocumentText[]> {
  if (task.externalCorpus === null) return loadDocuments(manager, task.corpusId, ids);
  const sql = `SELECT id, title, text FROM cited_documents
    WHERE task_id = $1 AND id = ANY ($2) AND text IS NOT NULL ORDER BY id`;
  return rows(manager, sql, [task.id, ids]);
}

/** Those of these ids that were uploaded or declared missing. */
export async function accountedFor(manager: EntityManager, task: Task, ids: readonly string[]): Promise<Set<string>> {
  const sql = 'SELECT id FROM cited_documents WHERE task_id = $1 AND id = ANY ($2)';
  return new Set((await rows<{ id: string }>(manager, sql, [task.id, ids])).map(({ id }) => id));
}

export interface CitedCounts {
  uploaded: number;
  missing: number;
  changedAt: Date | null;
}

export function countCited(manager: EntityManager, task: Task): Promise<CitedCounts> {
  const sql = `SELECT count(text) AS uploaded, count(*) - count(text) AS missing, max(stored_at) AS "changedAt"
    FROM cited_documents WHERE task_id = $1`;
  return oneRow(manager, sql, [task.id]);
}

export async function missingIds(manager: EntityManager, task: Task): Promise<string[]> {
  const sql = 'SELECT id FROM cited_documents WHERE task_id = $1 AND text IS NULL ORDER BY id';
  return (await rows<{ id: string }>(manager, sql, [task.id])).map(({ id }) => id);
}

/** `found`: it had been declared missing. `other`: the task has another title or text for it. */
export type Novelty = 'new' | 'same' | 'found' | 'other';

/** How each document of a staged corpus compares with what the task has. */
export function compareStaged(
  manager: EntityManager,
  task: Task,
  corpusId: string,
): Promise<{ id: string; novelty: Novelty }[]> {
  return rows(
    manager,
    `SELECT given.id, CASE
       WHEN known.id IS NULL THEN 'new'
       WHEN given.text IS NULL OR (given.title, given.text) IS NOT DISTINCT FROM (known.title, known.text) THEN 'same'
       WHEN known.text IS NULL THEN 'found'
       ELSE 'other' END AS novelty
     FROM (${STAGED}) AS given LEFT JOIN cited_documents known ON known.task_id = $1 AND known.id = given.id
     ORDER BY given.id`,
    [task.id, corpusId],
  );
}

export async function saveStaged(
  manager: EntityManager,
  task: Task,
  corpusId: string,
  ids: readonly string[],
): Promise<void> {
  await rows(
    manager,
    `INSERT INTO cited_documents (task_id, id, title, extra, text) SELECT $1, * FROM (${STAGED}) AS given WHERE id = ANY ($3)
     ON CONFLICT (task_id, id) DO UPDATE
       SET title = excluded.title, text = excluded.text, extra = excluded.extra, stored_at = excluded.stored_at`,
    [task.id, corpusId, ids],
  );
}

/** Returns how many were neither uploaded nor declared before. */
export async function saveMissing(manager: EntityManager, task: Task, ids: readonly string[]): Promise<number> {
  const sql = `INSERT INTO cited_documents (task_id, id) SELECT $1, unnest($2::text[])
    ON CONFLICT DO NOTHING RETURNING id`;
  return (await rows(manager, sql, [task.id, ids])).length;
}

/** All of the task's, unless ids are given. */
export async function deleteCited(manager: EntityManager, task: Task, ids?: readonly string[]): Promise<void> {
  const sql = 'DELETE FROM cited_documents WHERE task_id = $1 AND ($2::text[] IS NULL OR id = ANY ($2))';
  await rows(manager, sql, [task.id, ids ?? null]);
}

async function* pagesOf(manager: EntityManager, task: Task): AsyncGenerator<Buffer> {
  for (let after = ''; ;) {
    const page = await rows<CorpusDocument>(
      manager,
      `SELECT id, title, coalesce(text, '') AS text, CASE WHEN text IS NULL THEN '{"missing": true}' ELSE extra END AS extra
       FROM cited_documents WHERE task_id = $1 AND id > $2 ORDER BY id LIMIT ${DOCUMENTS_A_PAGE}`,
      [task.id, after],
    );
    const last = page.at(-1);
    if (!last) return;
    yield Buffer.from(page.map(writeDocument).join(''));
    after = last.id;
  }
}

/** Opens the task's documents as JSON Lines, with those that were declared missing. Null if there is none. */
export async function citedFile(manager: EntityManager, task: Task): Promise<(() => Readable) | null> {
  if (task.externalCorpus === null || (await countCited(manager, task)).changedAt === null) return null;
  return () => streamOf(pagesOf(manager, task));
}
