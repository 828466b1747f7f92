import type { EntityManager } from 'typeorm';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { hasLiveBoard } from '../evaluation/leaderboard.js';
import { hasEstimates } from '../evaluation/sampling/summary.js';
import { firstFew } from '../formats/messages/catalog.js';
import { anyRow, oneRow } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { countAwaitingScorer } from '../runs/external/scorer-states.js';
import { latestTerms } from './publications.store.js';
import type { NewPublication } from './results.dto.js';
import { lacksExternalScores, lacksVerdicts, type Ranking, takesAppeals } from './task-results.js';

export async function openAppeals(manager: EntityManager, { task }: TaskScope): Promise<number> {
  const sql = 'SELECT count(*)::integer AS count FROM appeals WHERE task_id = $1 AND decided_at IS NULL';
  return (await oneRow<{ count: number }>(manager, sql, [task.id])).count;
}

export function appealWindow({ stage, appealsUntil }: NewPublication, now: Date): Date | null {
  const end = appealsUntil ? new Date(appealsUntil) : null;
  if (stage === 'final' ? end === null : end !== null && end > now) return end;
  throw new Refusal(400, 'bad-appeal-window', {
    en: 'Preliminary results need an end for the appeal window ("appealsUntil") that is still to come. Final results have none.',
    fr: 'Des résultats préliminaires exigent une fin de la période de recours (« appealsUntil ») encore à venir. Des résultats définitifs n’en ont pas.',
  });
}

export function refuseMissingVerdicts(ranking: Ranking, request: NewPublication): void {
  if (request.despiteMissingVerdicts) return;
  const unscored = lacksExternalScores(ranking);
  if (unscored.length > 0) {
    throw new Refusal(409, 'verdicts-missing', {
      en: `In task "${ranking.id}", some runs have no score in an external measure: ${firstFew(unscored)}. Confirm to publish them so.`,
      fr: `Dans la tâche « ${ranking.id} », des runs n’ont pas de score dans une mesure externe : ${firstFew(unscored)}. Confirmez pour les publier ainsi.`,
    });
  }
  if (!lacksVerdicts(ranking)) return;
  if (ranking.sample && hasEstimates(ranking)) {
    const { questions, total } = ranking.sample;
    throw new Refusal(409, 'verdicts-missing', {
      en: `Task "${ranking.id}" is judged on a sample of ${questions} of its ${total} questions, so its scores are estimates. Confirm to publish them so.`,
      fr: `La tâche « ${ranking.id} » est jugée sur un échantillon de ${questions} de ses ${total} questions : ses scores sont des estimations. Confirmez pour les publier ainsi.`,
    });
  }
  throw new Refusal(409, 'verdicts-missing', {
    en: `Task "${ranking.id}" is not fully judged, so its scores are ranges or provisional. Confirm to publish them so.`,
    fr: `La tâche « ${ranking.id} » n’est pas entièrement jugée : ses scores sont des fourchettes, ou provisoires. Confirmez pour les publier ainsi.`,
  });
}

export function refuseFalseAnonymity({ task }: TaskScope, { anonymous }: NewPublication): void {
  if (!anonymous || !hasLiveBoard(task.rules)) return;
  throw new Refusal(409, 'leaderboard-names-teams', {
    en: `Task "${task.slug}" cannot be published anonymously: its leaderboard names the teams, and their scores would give them away.`,
    fr: `La tâche « ${task.slug} » ne peut pas être publiée anonymement : son classement en direct nomme les équipes, que leurs scores trahiraient.`,
  });
}

export function refuseOutdatedPreview({ task }: TaskScope, version: string, { previewed }: NewPublication): void {
  if (!previewed || previewed.includes(version)) return;
  throw new Refusal(409, 'preview-outdated', {
    en: `Task "${task.slug}" has changed, or was published, since your preview. Nothing was published: read the new preview first.`,
    fr: `La tâche « ${task.slug} » a changé, ou a été publiée, depuis votre aperçu. Rien n’a été publié : lisez d’abord le nouvel aperçu.`,
  });
}

export async function refuseUncheckedRuns(manager: EntityManager, { task }: TaskScope): Promise<void> {
  if (!(await anyRow(manager, `SELECT 1 FROM runs WHERE task_id = $1 AND status = 'checking'`, [task.id]))) return;
  throw new Refusal(409, 'runs-being-checked', {
    en: `A run of task "${task.slug}" is still being checked, and would be left out. Try again in a moment.`,
    fr: `Un run de la tâche « ${task.slug} » est en cours de vérification, et serait omis. Réessayez dans un instant.`,
  });
}

export async function refuseUnscoredRuns(manager: EntityManager, { task }: TaskScope): Promise<void> {
  const count = await countAwaitingScorer(manager, task);
  if (count === 0) return;
  throw new Refusal(409, 'runs-await-scorer', {
    en: `Runs of task "${task.slug}" still wait for your scorer (${count}). Let "palmares scorer" finish, or turn it off in the task’s settings.`,
    fr: `Des runs de la tâche « ${task.slug} » attendent encore votre correcteur (${count}). Laissez « palmares scorer » finir, ou désactivez-le dans les réglages de la tâche.`,
  });
}

export async function refuseEarlyFinal(
  manager: EntityManager,
  scope: TaskScope,
  request: NewPublication,
): Promise<void> {
  if (request.stage !== 'final' || request.despiteOpenAppeals) return;
  const { id, slug } = scope.task;
  const count = await openAppeals(manager, scope);
  if (count > 0) {
    throw new Refusal(409, 'appeals-open', {
      en: `Task "${slug}" has appeals that await a reply (${count}). Confirm to publish final results without them.`,
      fr: `La tâche « ${slug} » a des recours en attente de réponse (${count}). Confirmez pour publier des résultats définitifs sans les attendre.`,
    });
  }
  const previous = await latestTerms(manager, id);
  if (!previous || !takesAppeals(previous, scope.now)) return;
  throw new Refusal(409, 'appeal-window-open', {
    en: `Teams can still appeal in task "${slug}". Confirm to end the appeal window now, with final results.`,
    fr: `Les équipes peuvent encore déposer un recours dans la tâche « ${slug} ». Confirmez pour clore dès maintenant cette période par des résultats définitifs.`,
  });
}

const isOver = ({ timeline }: TaskScope): boolean => timeline.phase === 'closed';

/** Scores of a task that still takes uploads would let teams tune on its questions. */
export function chosenTasks(scope: CampaignScope, ids: string[] | undefined): TaskScope[] {
  const organized = scope.tasks.filter(organizes);
  const chosen = ids
    ? [...new Set(ids)].map((id) => found(organized.find(({ task }) => task.slug === id)))
    : organized.filter(isOver);
  if (chosen.length > 0 && chosen.every(isOver)) return chosen;
  throw new Refusal(409, 'task-not-closed', {
    en: 'Only a task that is closed to every team can be published. Wait for its last deadline, or close it by hand.',
    fr: 'Seule une tâche fermée à toutes les équipes peut être publiée. Attendez sa dernière date limite, ou fermez-la à la main.',
  });
}
