import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { keyFrom, writtenKey, type WrittenKey } from '../evaluation/answer-groups.js';
import type { Nugget, Question, QuestionSource } from '../evaluation/model.js';
import { highestNumber } from '../evaluation/nuggets.js';
import { inBatches, oneRow, rows } from '../platform/database/sql.js';
import { found } from '../platform/refusal.js';

/** The column `answers` holds the key as a file does, with its groups. */
type QuestionRow = Omit<Question, 'answers' | 'answerGroups' | 'source' | 'nuggets'> & {
  answers: WrittenKey;
  source?: QuestionSource | null;
  nuggets?: Nugget[] | null;
};

/** A question without a source, synonyms or nuggets has no such field. */
export function questionFrom({ source, nuggets, ...row }: QuestionRow): Question {
  return { ...row, ...keyFrom(row.answers, row.type), ...(source && { source }), ...(nuggets && { nuggets }) };
}

/** In the organizer's order; all of them unless ids are given. */
export async function questionsOf(manager: EntityManager, task: Task, ids?: readonly string[]): Promise<Question[]> {
  const all = await rows<QuestionRow>(
    manager,
    `SELECT id, text, type, expected_count AS "expectedCount", answers, rewording_of AS "rewordingOf", withdrawn,
       tags, source, nuggets
     FROM questions WHERE task_id = $1 AND ($2::text[] IS NULL OR id = ANY ($2)) ORDER BY position`,
    [task.id, ids ?? null],
  );
  return all.map(questionFrom);
}

export async function questionOf(manager: EntityManager, task: Task, id: string): Promise<Question> {
  return found((await questionsOf(manager, task, [id]))[0]);
}

export type Rewording = Pick<Question, 'id' | 'rewordingOf'>;

/** Each question that is a rewording or has one, and the question `original`. */
export function rewordingsAround(manager: EntityManager, task: Task, original: string | null): Promise<Rewording[]> {
  return rows(
    manager,
    `SELECT id, rewording_of AS "rewordingOf" FROM questions
     WHERE task_id = $1 AND (rewording_of IS NOT NULL OR id = $2
       OR id IN (SELECT rewording_of FROM questions WHERE task_id = $1 AND rewording_of IS NOT NULL))
     ORDER BY position`,
    [task.id, original],
  );
}

/** Those that are not withdrawn. */
export async function countedQuestions(manager: EntityManager, task: Task): Promise<Question[]> {
  return (await questionsOf(manager, task)).filter(({ withdrawn }) => withdrawn === null);
}

/** Without a position, a question keeps its place, or comes last if it is new. */
export async function saveQuestions(
  manager: EntityManager,
  task: Task,
  questions: (Question & { position?: number })[],
): Promise<void> {
  await inBatches(
    manager,
    `INSERT INTO questions AS q
       (task_id, id, position, text, type, expected_count, answers, rewording_of, withdrawn, tags, source, nuggets,
        last_nugget)
     SELECT $2, id,
       coalesce(position, (SELECT position FROM questions WHERE task_id = $2 AND id = given.id),
         (SELECT max(position) + 1 FROM questions WHERE task_id = $2), 0),
       text, type, "expectedCount", answers, "rewordingOf", withdrawn, tags, source, nuggets,
       greatest("lastNugget", (SELECT last_nugget FROM questions WHERE task_id = $2 AND id = given.id))
     FROM json_to_recordset($1) AS given (id text, position integer, text text, type text,
       "expectedCount" integer, answers jsonb, "rewordingOf" text, withdrawn text, tags jsonb, source jsonb,
       nuggets jsonb, "lastNugget" integer)
     ON CONFLICT (task_id, id) DO UPDATE
       SET position = excluded.position, text = excluded.text, type = excluded.type,
         expected_count = excluded.expected_count, answers = excluded.answers,
         rewording_of = excluded.rewording_of, withdrawn = excluded.withdrawn, tags = excluded.tags, source = excluded.source,
         nuggets = excluded.nuggets, last_nugget = excluded.last_nugget
       WHERE q IS DISTINCT FROM excluded`,
    questions.map((question) => ({
      ...question,
      answers: writtenKey(question),
      lastNugget: highestNumber(question.nuggets),
    })),
    [task.id],
  );
}

/** The highest number that one of its nuggets has ever had. */
export async function lastNuggetOf(manager: EntityManager, task: Task, id: string): Promise<number> {
  const sql = 'SELECT last_nugget AS last FROM questions WHERE task_id = $1 AND id = $2';
  return (await oneRow<{ last: number }>(manager, sql, [task.id, id])).last;
}

/** All of the task's, unless ids are given. */
export async function deleteQuestions(manager: EntityManager, task: Task, ids?: string[]): Promise<void> {
  const sql = 'DELETE FROM questions WHERE task_id = $1 AND ($2::text[] IS NULL OR id = ANY ($2))';
  await rows(manager, sql, [task.id, ids ?? null]);
}

/** Teams go on seeing a question that was withdrawn after its release. */
export async function noteWithdrawals(
  manager: EntityManager,
  task: Task,
  ids: string[],
  afterRelease: boolean,
): Promise<void> {
  const sql = 'UPDATE questions SET withdrawn_after_release = $3 WHERE task_id = $1 AND id = ANY ($2)';
  await rows(manager, sql, [task.id, ids, afterRelease]);
}
