import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { audit } from '../platform/audit.js';
import { databaseNow, lock, oneRow } from '../platform/database/sql.js';
import { found, Refusal } from '../platform/refusal.js';
import { TeamMail } from '../questions/team-mail.service.js';
import { Statistics } from './analysis/statistics.service.js';
import { withPseudonyms } from './anonymity.js';
import { type Changes, changesBetween, type Figures } from './changes.js';
import { digestVerdicts } from './judged-lines.js';
import { Publication } from './publication.entity.js';
import { freezeDetail } from './published-detail.js';
import { freezeTask, publishedTask, publishedVerdicts, type Readership } from './published-tasks.js';
import type { NewPublication } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import {
  type Analysis,
  lacksVerdicts,
  type Ranking,
  type ScoredTask,
  takesAppeals,
  type Terms,
} from './task-results.js';
import { describeTerms, newsOfResults } from './wording.js';

export interface TaskPreview {
  scope: TaskScope;
  ranking: Ranking;
  changes: Changes | null;
  openAppeals: number;
}

type Analysed = ScoredTask & Figures & { analysis: Analysis };

const figuresOf = ({ ranking, current }: ScoredTask): Figures => ({
  ranking,
  verdicts: digestVerdicts(current.judged),
});

/** Publishing, filing an appeal and deciding one take turns. */
export function lockPublications(manager: EntityManager, campaign: Campaign): Promise<void> {
  return lock(manager, `publications ${campaign.id}`);
}

@Injectable()
export class Publications {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scorer: Scorer,
    private readonly statistics: Statistics,
    private readonly teamMail: TeamMail,
  ) {}

  async preview(scope: CampaignScope, ids: string[] | undefined): Promise<TaskPreview[]> {
    const { manager } = this.dataSource;
    const previews: TaskPreview[] = [];
    for (const task of chosenTasks(scope, ids)) {
      const scored = await this.scorer.score(task);
      const changes = await changesSince(manager, task, 'members', figuresOf(scored));
      previews.push({ scope: task, ranking: scored.ranking, changes, openAppeals: await openAppeals(manager, task) });
    }
    return previews;
  }

  /** Freezes the chosen tasks' figures. The other tasks keep those that they had, on the terms that they had. */
  async publish(scope: CampaignScope, request: NewPublication): Promise<Publication> {
    const appealsUntil = appealWindow(request, scope.now);
    const fresh = new Map<TaskScope, Analysed>();
    for (const task of chosenTasks(scope, request.tasks)) {
      await refuseUncheckedRuns(this.dataSource.manager, task);
      // Also before scoring: an appeal decided from here on may be missing from these figures.
      await refuseEarlyFinal(this.dataSource.manager, task, request);
      const scored = await this.scorer.score(task);
      if (lacksVerdicts(scored.ranking) && !request.despiteMissingVerdicts) throw verdictsMissing(task.task.slug);
      fresh.set(task, { ...scored, ...figuresOf(scored), analysis: await this.statistics.analyse(scored) });
    }
    return this.dataSource.transaction(async (manager) => {
      await lockPublications(manager, scope.campaign);
      const campaignId = scope.campaign.id;
      const number = ((await manager.maximum(Publication, 'number', { campaignId })) ?? 0) + 1;
      const publishedAt = await databaseNow(manager);
      const publication = { campaignId, number, publishedAt, publishedBy: scope.user.id, note: request.note || null };
      await manager.insert(Publication, publication);
      for (const [task, scored] of fresh) {
        await refuseEarlyFinal(manager, task, request);
        const audience = task.task.rehearsal ? 'participants' : request.audience;
        const { anonymous, stage } = request;
        await freeze(manager, task, { number, publishedAt, audience, anonymous, stage, appealsUntil }, scored);
      }
      await this.teamMail.pointTo(manager, scope.campaign, 'results', newsOfResults(appealsUntil, scope.campaign));
      return publication;
    });
  }
}

async function freeze(manager: EntityManager, scope: TaskScope, terms: Terms, scored: Analysed): Promise<void> {
  const runs = await withPseudonyms(manager, scope, scored.ranking.runs);
  const frozen = { ...scored, ranking: { ...scored.ranking, runs } };
  await freezeTask(manager, scope, terms, frozen, {
    members: await changesSince(manager, scope, 'members', frozen),
    public: terms.audience === 'public' ? await changesSince(manager, scope, 'public', frozen) : null,
  });
  await freezeDetail(manager, { taskId: scope.task.id, number: terms.number }, scored, scored.analysis);
  const { en, fr } = describeTerms(terms, scope.campaign);
  await audit(manager, scope, 'publication', {
    en: `Published task "${scope.task.slug}". ${en}`,
    fr: `A publié la tâche « ${scope.task.slug} ». ${fr}`,
  });
}

async function changesSince(
  manager: EntityManager,
  { task }: TaskScope,
  readership: Readership,
  fresh: Figures,
): Promise<Changes | null> {
  const previous = await publishedTask(manager, task.id, readership);
  if (!previous) return null;
  const { number } = previous.terms;
  const verdicts = await publishedVerdicts(manager, task.id, number);
  return changesBetween({ number, ranking: previous.ranking, verdicts }, fresh);
}

async function openAppeals(manager: EntityManager, { task }: TaskScope): Promise<number> {
  const sql = 'SELECT count(*)::integer AS count FROM appeals WHERE task_id = $1 AND decided_at IS NULL';
  return (await oneRow<{ count: number }>(manager, sql, [task.id])).count;
}

function appealWindow({ stage, appealsUntil }: NewPublication, now: Date): Date | null {
  const end = appealsUntil ? new Date(appealsUntil) : null;
  if (stage === 'final' ? end === null : end !== null && end > now) return end;
  throw new Refusal(400, 'bad-appeal-window', {
    en: 'Preliminary results need an end for the appeal window ("appealsUntil") that is still to come. Final results have none.',
    fr: 'Des résultats préliminaires exigent une fin de la période de recours (« appealsUntil ») encore à venir. Des résultats définitifs n’en ont pas.',
  });
}

function verdictsMissing(task: string): Refusal {
  return new Refusal(409, 'verdicts-missing', {
    en: `Task "${task}" is not fully judged, so its scores are ranges or provisional. Confirm to publish them so.`,
    fr: `La tâche « ${task} » n’est pas entièrement jugée : ses scores sont des fourchettes, ou provisoires. Confirmez pour les publier ainsi.`,
  });
}

async function refuseUncheckedRuns(manager: EntityManager, { task }: TaskScope): Promise<void> {
  const sql = `SELECT EXISTS (SELECT FROM runs WHERE task_id = $1 AND status = 'checking') AS waiting`;
  if (!(await oneRow<{ waiting: boolean }>(manager, sql, [task.id])).waiting) return;
  throw new Refusal(409, 'runs-being-checked', {
    en: `A run of task "${task.slug}" is still being checked, and would be left out. Try again in a moment.`,
    fr: `Un run de la tâche « ${task.slug} » est en cours de vérification, et serait omis. Réessayez dans un instant.`,
  });
}

async function refuseEarlyFinal(manager: EntityManager, scope: TaskScope, request: NewPublication): Promise<void> {
  if (request.stage !== 'final' || request.despiteOpenAppeals) return;
  const { id, slug } = scope.task;
  const count = await openAppeals(manager, scope);
  if (count > 0) {
    throw new Refusal(409, 'appeals-open', {
      en: `Task "${slug}" has appeals that await a reply (${count}). Confirm to publish final results without them.`,
      fr: `La tâche « ${slug} » a des recours en attente de réponse (${count}). Confirmez pour publier des résultats définitifs sans les attendre.`,
    });
  }
  const previous = await publishedTask(manager, id);
  if (!previous || !takesAppeals(previous.terms, scope.now)) return;
  throw new Refusal(409, 'appeal-window-open', {
    en: `Teams can still appeal in task "${slug}". Confirm to end the appeal window now, with final results.`,
    fr: `Les équipes peuvent encore déposer un recours dans la tâche « ${slug} ». Confirmez pour clore dès maintenant cette période par des résultats définitifs.`,
  });
}

const isOver = ({ timeline }: TaskScope): boolean => timeline.phase === 'closed';

/** Scores of a task that still takes uploads would let teams tune on its questions. */
function chosenTasks(scope: CampaignScope, ids: string[] | undefined): TaskScope[] {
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
