import type { EntityManager } from 'typeorm';
import type { Task, TaskRef } from '../../../campaigns/task.entity.js';
import { documentsToJudge } from '../../../corpora/cited-documents.store.js';
import { compareCodePoints } from '../../../evaluation/collections.js';
import type { Question, RunResponse } from '../../../evaluation/model.js';
import { rows } from '../../../platform/database/sql.js';
import { found, notFound } from '../../../platform/refusal.js';
import { questionsOf } from '../../../questions/questions.store.js';
import { digestOf } from '../../graded/item.js';
import { copiesIn, sentencesOf } from '../sentences.js';
import { settingsIn } from '../settings.js';
import { labelsOnNuggets } from './nugget-labels.js';
import type { Cited, NuggetCount, NuggetSheet } from './nuggets.dto.js';

// What those who write nuggets read. Nothing here names a team or a run.

/** Without the withdrawn questions. */
export function nuggetCounts(manager: EntityManager, task: Task): Promise<NuggetCount[]> {
  return rows(
    manager,
    `SELECT id, text, coalesce(jsonb_array_length(nuggets), 0) AS nuggets,
       (SELECT count(*)::integer FROM jsonb_array_elements(nuggets) AS n WHERE n ->> 'importance' = 'vital') AS vital
     FROM questions WHERE task_id = $1 AND withdrawn IS NULL ORDER BY position`,
    [task.id],
  );
}

export async function countedQuestion(manager: EntityManager, task: Task, id: string): Promise<Question> {
  return found((await questionsOf(manager, task, [id])).find(({ withdrawn }) => withdrawn === null));
}

type Answer = Pick<RunResponse, 'answer' | 'extras'>;

/** From the runs that are judged. Their items will not do: an answer may have none until a nugget is written. */
export function pooledAnswers(manager: EntityManager, task: Task, { id }: Question): Promise<Answer[]> {
  return rows(
    manager,
    `SELECT answer, extras FROM responses WHERE question = $2 AND answer IS NOT NULL AND run_id = ANY (ARRAY(
       SELECT id FROM runs WHERE task_id = $1 AND status = 'accepted'
         AND standing NOT IN ('disqualified', 'trial') AND (standing <> 'later' OR $3)))`,
    [task.id, id, task.judgesLaterRuns],
  );
}

/** Each once, in the order of their digests. */
function shuffled<Value>(values: readonly Value[]): Value[] {
  const byText = new Map(values.map((value) => [JSON.stringify(value), value]));
  const keyed = [...byText].map(([text, value]) => ({ key: digestOf(text) + text, value }));
  return keyed.sort((a, b) => compareCodePoints(a.key, b.key)).map(({ value }) => value);
}

export async function nuggetSheet(manager: EntityManager, ref: TaskRef, id: string): Promise<NuggetSheet> {
  const question = await countedQuestion(manager, ref.task, id);
  const { nuggets = [] } = question;
  const labelsOn = await labelsOnNuggets(manager, ref, [question]);
  return {
    question,
    nuggets,
    labels: nuggets.map((nugget) => ({ nugget: nugget.id, count: labelsOn(id, nugget) })),
    answers: shuffled((await pooledAnswers(manager, ref.task, question)).map(sentencesOf)),
  };
}

/** Only a document that one of the question's answers cites. */
export async function citedDocument(manager: EntityManager, task: Task, question: string, id: string): Promise<Cited> {
  const answers = await pooledAnswers(manager, task, await countedQuestion(manager, task, question));
  const citing = answers.filter((answer) => sentencesOf(answer).some(({ citations }) => citations.includes(id)));
  if (citing.length === 0) throw notFound();
  const [document] = await documentsToJudge(manager, task, [id]);
  if (document) return { versions: [{ ...document, source: 'corpus' }] };
  const isShown = settingsIn(task.rules).run_documents === 'shown';
  const copies = isShown ? citing.flatMap((answer) => copiesIn(answer).get(id) ?? []) : [];
  return { versions: shuffled(copies).map((text) => ({ title: null, text, source: 'run' })) };
}
