import type { EntityManager } from 'typeorm';
import type { Task } from '../../campaigns/task.entity.js';
import type { Question } from '../../evaluation/model.js';
import type { RankedDocument } from '../../evaluation/retrieval/document-ranking.js';
import { type ProvidedRanking, readProvidedRanking } from '../../formats/provided-documents.js';
import type { Source } from '../../formats/source.js';
import { inBatches, rows } from '../../platform/database/sql.js';
import { iso } from '../../platform/http/schemas.js';
import type { ProvidedStatus } from './provided.dto.js';

// The documents that come with a task's questions. The embargo is left to the callers.

/** A ranking, with what it was made from. */
export interface NewRanking {
  ranking: ProvidedRanking;
  questions: readonly Question[];
  corpusId: string;
  /** Null for the built-in search. */
  fileName: string | null;
}

/** In the questions' order. Leaves out the documents that the corpus has lost, and questions with no document. */
export async function loadProvided(
  manager: EntityManager,
  task: Task,
  { withWithdrawn = false } = {},
): Promise<ProvidedRanking> {
  const lists = await rows<{ question: string; documents: RankedDocument[]; sameCorpus: boolean | null }>(
    manager,
    `SELECT p.question, p.documents, r.corpus_id = $2 AS "sameCorpus"
     FROM provided_rankings r JOIN provided_documents p USING (task_id)
       JOIN questions q ON q.task_id = p.task_id AND q.id = p.question
     WHERE r.task_id = $1 AND ($3 OR q.withdrawn IS NULL) ORDER BY q.position`,
    [task.id, task.corpusId, withWithdrawn],
  );
  const ranking: ProvidedRanking = new Map();
  for (const { question, documents, sameCorpus } of lists) {
    const ids = documents.map(({ id }) => id);
    const present = sameCorpus ? null : await existingDocuments(manager, task.corpusId, ids);
    const kept = documents.filter(({ id }) => present?.has(id) ?? true);
    if (kept.length > 0) ranking.set(question, kept);
  }
  return ranking;
}

export async function providedStatus(manager: EntityManager, task: Task): Promise<ProvidedStatus> {
  const [ranking] = await rows<Omit<NonNullable<ProvidedStatus['ranking']>, 'createdAt'> & { createdAt: Date }>(
    manager,
    `SELECT r.file_name AS "fileName", r.created_at AS "createdAt", r.corpus_id IS DISTINCT FROM $2 AS "corpusChanged",
       count(q.id) FILTER (WHERE p.documents <> '[]')::integer AS questions,
       count(q.id) FILTER (WHERE p.question_text IS DISTINCT FROM q.text)::integer AS "changedQuestions"
     FROM provided_rankings r LEFT JOIN questions q ON q.task_id = r.task_id AND q.withdrawn IS NULL
       LEFT JOIN provided_documents p ON p.task_id = r.task_id AND p.question = q.id
     WHERE r.task_id = $1 GROUP BY r.task_id`,
    [task.id, task.corpusId],
  );
  return { ranking: ranking ? { ...ranking, createdAt: iso(ranking.createdAt) } : null };
}

/** Checks a TREC run, and saves nothing. */
export function readRankingFile(
  manager: EntityManager,
  source: Source,
  questions: readonly Question[],
  corpusId: string | null,
): ReturnType<typeof readProvidedRanking> {
  return readProvidedRanking(source, {
    questions,
    existing: corpusId === null ? null : (ids): Promise<Set<string>> => existingDocuments(manager, corpusId, ids),
  });
}

/** The caller holds the task for writing. */
export async function replaceProvided(manager: EntityManager, task: Task, made: NewRanking): Promise<void> {
  await removeProvided(manager, task);
  await rows(manager, 'INSERT INTO provided_rankings VALUES ($1, $2, $3)', [task.id, made.fileName, made.corpusId]);
  await inBatches(
    manager,
    'INSERT INTO provided_documents SELECT $2, * FROM json_to_recordset($1) AS p (id text, text text, documents jsonb)',
    made.questions
      .filter(({ id, withdrawn }) => withdrawn === null || made.ranking.has(id))
      .map(({ id, text }) => ({ id, text, documents: made.ranking.get(id) ?? [] })),
    [task.id],
  );
}

/** Says whether there was a ranking. */
export async function removeProvided(manager: EntityManager, task: Task): Promise<boolean> {
  const sql = 'DELETE FROM provided_rankings WHERE task_id = $1 RETURNING task_id';
  return (await rows(manager, sql, [task.id])).length > 0;
}

async function existingDocuments(manager: EntityManager, corpusId: string | null, ids: string[]): Promise<Set<string>> {
  const sql = 'SELECT id FROM documents WHERE corpus_id = $1 AND id = ANY ($2)';
  return new Set((await rows<{ id: string }>(manager, sql, [corpusId, ids])).map(({ id }) => id));
}
