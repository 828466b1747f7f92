import type { EntityManager } from 'typeorm';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import { rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import type { ListedQuestion, ReleasedQuestion } from './questions.dto.js';

export function requireQuestionsReleased(scope: TaskScope): void {
  if (!organizes(scope) && !scope.timeline.questionsReleased) {
    throw new Refusal(403, 'embargo', {
      en: 'The questions are not released yet.',
      fr: 'Les questions ne sont pas encore diffusées.',
    });
  }
}

/** What teams may know of. A question that was withdrawn before they had it stays secret. */
export async function releasedQuestions(
  manager: EntityManager,
  scope: TaskScope,
  id?: string,
): Promise<ListedQuestion[]> {
  requireQuestionsReleased(scope);
  const questions = await rows<ReleasedQuestion & { withdrawn: string | null }>(
    manager,
    `SELECT id, text, type, expected_count AS "expectedCount", withdrawn FROM questions
     WHERE task_id = $1 AND (withdrawn IS NULL OR withdrawn_after_release) AND ($2::text IS NULL OR id = $2)
     ORDER BY position`,
    [scope.task.id, id ?? null],
  );
  return questions.map((question) => ({ ...question, withdrawn: question.withdrawn ?? undefined }));
}
