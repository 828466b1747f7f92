import type { EntityManager } from 'typeorm';
import type { Task } from '../../../campaigns/task.entity.js';
import { countEach, groupBy } from '../../../evaluation/collections.js';
import type { Question } from '../../../evaluation/model.js';
import { countedQuestions } from '../../../questions/questions.store.js';
import { judgedResponsesOn, type ResponseRow } from '../../../scores/judged-responses.store.js';
import { liveRunsOf } from '../../../scores/live-runs.js';
import type { GradedResponse } from '../../graded/judge.js';
import { nuggetPartId } from '../parts.js';
import type { NuggetFindings } from './nuggets.dto.js';

const QUESTIONS_A_BATCH = 20;
const COUNTED_STANDINGS: readonly string[] = ['official', 'unofficial', 'baseline'];

function findingsOn({ id: question, nuggets = [] }: Question, runs: readonly ResponseRow[]): NuggetFindings['nuggets'] {
  const parts = runs.flatMap(({ responses }) => (responses as GradedResponse[])[0]?.grades ?? []);
  const byPart = groupBy(parts, ([id]) => id);
  return nuggets.map((nugget) => {
    const grades = countEach((byPart.get(nuggetPartId(nugget)) ?? []).map(([, grade]) => grade));
    const runsWith = (grade: string | null): number => grades.get(grade) ?? 0;
    return { ...nugget, question, full: runsWith('full'), partial: runsWith('partial'), pending: runsWith(null) };
  });
}

/** How many of the campaign's runs give each nugget. It reads the stored verdicts, which must be current. */
export async function nuggetFindings(manager: EntityManager, task: Task): Promise<NuggetFindings> {
  const runs = (await liveRunsOf(manager, task)).filter(({ standing }) => COUNTED_STANDINGS.includes(standing));
  const runIds = runs.map(({ id }) => id);
  const questions = (await countedQuestions(manager, task)).filter(({ nuggets }) => nuggets);
  const nuggets: NuggetFindings['nuggets'] = [];
  for (let start = 0; start < questions.length; start += QUESTIONS_A_BATCH) {
    const batch = questions.slice(start, start + QUESTIONS_A_BATCH);
    const ids = batch.map(({ id }) => id);
    const judged = groupBy(await judgedResponsesOn(manager, runIds, ids), ({ question }) => question);
    nuggets.push(...batch.flatMap((question) => findingsOn(question, judged.get(question.id) ?? [])));
  }
  return { runs: runs.length, nuggets };
}
