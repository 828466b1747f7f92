import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import { totalsOf } from '../judging/counts/counts.store.js';
import { stagesIn } from '../judging/counts/keys.js';
import { oneRow, rows } from '../platform/database/sql.js';
import { Hook } from '../platform/hook.js';
import { allTerms } from '../results/publications.store.js';
import { takesAppeals, type Terms } from '../results/task-results.js';
import { Scores } from '../scores/scores.service.js';
import { isLeftAtEstimates } from '../scores/sampling/samples.store.js';
import { countStates } from './dashboard/workload.js';
import type { OverviewDto, TaskOverview, WaitQuery } from './overview.dto.js';
import { campaignSteps, type Counts, type KindSteps, nextEvent, stepsOf, type TaskState } from './steps.js';
import { updateCounts } from './update-counts.js';

type Team = { id: string; name: string };

function runningExtensions({ task, now }: TaskScope, teams: Team[]): TaskOverview['extensions'] {
  return task.extensions
    .filter(({ deadline }) => new Date(deadline) > now)
    .map(({ teamId, deadline }) => ({ team: teams.find(({ id }) => id === teamId)?.name ?? null, deadline }))
    .sort((a, b) => a.deadline.localeCompare(b.deadline));
}

@Injectable()
export class Overview {
  readonly listingSteps = new Hook<KindSteps>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly scores: Scores,
  ) {}

  async of(scope: CampaignScope, query: WaitQuery, language: Language): Promise<OverviewDto> {
    const { manager } = this.dataSource;
    const sql = 'SELECT id, name FROM teams WHERE campaign_id = $1 AND NOT baseline ORDER BY lower(name)';
    const teams = await rows<Team>(manager, sql, [scope.campaign.id]);
    const terms = await allTerms(manager, scope.campaign.id);
    const tasks: TaskOverview[] = [];
    const organized = scope.tasks.filter(organizes);
    const updating = await Promise.all(organized.map(({ task }) => updateCounts(this.scores, task, query)));
    for (const [at, one] of organized.entries()) {
      const latest = terms.find(({ taskId }) => taskId === one.task.id);
      tasks.push(await this.ofTask(one, teams, latest, updating[at] === true, language));
    }
    const registrations = `SELECT FROM registrations WHERE campaign_id = $1 AND state = 'pending'`;
    const pending = await rows(manager, registrations, [scope.campaign.id]);
    const steps = campaignSteps(scope, pending.length).map((step) => ({ ...step, message: step.message[language] }));
    return { teams: teams.map(({ name }) => name), steps, tasks };
  }

  private async ofTask(
    scope: TaskScope,
    teams: Team[],
    published: Terms | undefined,
    updating: boolean,
    language: Language,
  ): Promise<TaskOverview> {
    const { task, timeline } = scope;
    const runs = await rows<TaskOverview['runs'][number]>(
      this.dataSource.manager,
      `SELECT t.name AS team, r.name, standing, received_at AS "receivedAt"
       FROM runs r JOIN teams t ON t.id = r.team_id
       WHERE task_id = $1 AND status = 'accepted' AND NOT t.baseline AND standing NOT IN ('later', 'trial') ORDER BY r.name`,
      [task.id],
    );
    const judging = countStates(stagesIn(await totalsOf(this.dataSource.manager, task.id, ['stage'])));
    const ofKind: KindSteps = { scope, preparation: [], rulings: [] };
    await this.listingSteps.fire(this.dataSource.manager, ofKind);
    const isEstimated = await isLeftAtEstimates(this.dataSource.manager, task);
    const state: TaskState = {
      ...scope,
      extensions: runningExtensions(scope, teams),
      counts: await this.counts(scope),
      judging,
      runs: runs.length,
      ofKind,
      // Counts that are behind must not say that the task is ready to publish.
      lacksVerdicts: updating || (!isEstimated && (judging.settled < judging.items || ofKind.rulings.length > 0)),
      isEstimated,
      published: published !== undefined,
      awaitsFinal: published?.stage === 'preliminary' && !takesAppeals(published, scope.now),
      appealsUntil: published && takesAppeals(published, scope.now) ? published.appealsUntil : null,
    };
    return {
      id: task.slug,
      title: task.title,
      phase: timeline.phase,
      next: nextEvent(state),
      steps: stepsOf(state).map((step) => ({ ...step, message: step.message[language] })),
      extensions: state.extensions,
      updating,
      judging: state.judging,
      runs,
    };
  }

  /** Someone whose team entered the task cannot judge it, and so is not counted. */
  private counts({ campaign, task }: TaskScope): Promise<Counts> {
    return oneRow(
      this.dataSource.manager,
      `SELECT count(*) FILTER (WHERE 'judge' = ANY (roles))::integer AS judges,
         count(*) FILTER (WHERE 'judge' = ANY (roles) AND specialist)::integer AS specialists,
         count(*) FILTER (WHERE 'adjudicator' = ANY (roles))::integer AS adjudicators,
         count(*) FILTER (WHERE 'adjudicator' = ANY (roles) AND specialist)::integer AS "specialistAdjudicators",
         (SELECT count(*)::integer FROM teams WHERE campaign_id = $1 AND NOT baseline) AS teams,
         (SELECT count(*)::integer FROM questions WHERE task_id = $2 AND withdrawn IS NULL) AS questions,
         (SELECT count(*)::integer FROM question_reports WHERE task_id = $2 AND NOT closed) AS reports,
         (SELECT count(*)::integer FROM appeals WHERE task_id = $2 AND decided_at IS NULL) AS appeals
       FROM memberships m
       WHERE campaign_id = $1 AND NOT EXISTS (SELECT FROM task_entries WHERE task_id = $2 AND team_id = m.team_id)`,
      [campaign.id, task.id],
    );
  }
}
