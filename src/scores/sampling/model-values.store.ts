import type { EntityManager } from 'typeorm';
import type { JudgedQuestion } from '../../evaluation/judged-task.js';
import type { ModelValue, ModelValues } from '../../kinds/sampled-scores.js';
import { inBatches, rows } from '../../platform/database/sql.js';

// Each question and each run's value on it, as they would be if the sample's model had given every verdict.

/** Returns whether anything changed. */
export async function saveModelValues(
  manager: EntityManager,
  taskId: string,
  { questions, runs }: ModelValues,
): Promise<boolean> {
  const changedQuestions = await inBatches<object>(
    manager,
    `INSERT INTO model_questions AS old SELECT $2, * FROM json_to_recordset($1) AS given (question text, judged json)
     ON CONFLICT (task_id, question) DO UPDATE SET judged = excluded.judged WHERE old.judged::text <> excluded.judged::text
     RETURNING question`,
    questions.map((judged) => ({ question: judged.question.id, judged })),
    [taskId],
  );
  const changedValues = await inBatches<object>(
    manager,
    `INSERT INTO model_values AS old SELECT * FROM json_to_recordset($1) AS given (run uuid, question text, value json)
     ON CONFLICT (run_id, question) DO UPDATE SET value = excluded.value WHERE old.value::text <> excluded.value::text
     RETURNING question`,
    runs.flatMap(({ id, values }) =>
      values.map((value, at) => ({ run: id, question: questions[at]?.question.id, value })),
    ),
  );
  return changedQuestions.length + changedValues.length > 0;
}

/** Those of these questions that have a row, in their order. */
export async function modelQuestionsOf(
  manager: EntityManager,
  taskId: string,
  ids: readonly string[],
): Promise<JudgedQuestion[]> {
  const found = await rows<{ judged: JudgedQuestion }>(
    manager,
    `SELECT judged FROM unnest($2::text[]) WITH ORDINALITY AS wanted (id, place)
     JOIN model_questions ON task_id = $1 AND question = wanted.id ORDER BY place`,
    [taskId, ids],
  );
  return found.map(({ judged }) => judged);
}

export async function loadModelValues(
  manager: EntityManager,
  questions: readonly JudgedQuestion[],
  run: { id: string; later?: boolean },
): Promise<ModelValues> {
  const sql = 'SELECT question, value FROM model_values WHERE run_id = $1';
  const stored = await rows<{ question: string; value: ModelValue }>(manager, sql, [run.id]);
  const byQuestion = new Map(stored.map(({ question, value }) => [question, value]));
  const values = questions.map(({ question }) => byQuestion.get(question.id) as ModelValue);
  return { questions, runs: [{ id: run.id, later: run.later, values }] };
}
