import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { Task } from '../campaigns/task.entity.js';
import type { Language } from '../evaluation/language.js';
import { Judges } from '../judging/judges.service.js';
import { databaseNow } from '../platform/database/sql.js';
import { found, notFound, Refusal } from '../platform/refusal.js';
import { Run } from '../runs/run.entity.js';
import { Statistics } from './analysis/statistics.service.js';
import { publicationHistory } from './publication-history.js';
import { publishedTask } from './publications.store.js';
import type { PublicationDto, ResultsQuery } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import { type Reader, showTask } from './shown-task.js';
import { isUnderEmbargo, type ScoredTask } from './task-results.js';
import { visiblePublishedTask } from './visible-publication.js';
import { readerOf, type VisibleResults, type VisibleTask } from './visible-results.js';

/** The one place that decides which figures a caller may see. */
@Injectable()
export class Results {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scorer: Scorer,
    private readonly statistics: Statistics,
    private readonly judges: Judges,
  ) {}

  async publicationsFor(scope: CampaignScope): Promise<PublicationDto[]> {
    const tasks = scope.tasks.map((one) => ({ task: one.task, organizes: organizes(one) }));
    return publicationHistory(this.dataSource.manager, scope.campaign, tasks, 'members');
  }

  async visibleTo(scope: CampaignScope, query: ResultsQuery, language: Language): Promise<VisibleResults> {
    const { manager } = this.dataSource;
    const wanted = query.task ? [found(scope.tasks.find(({ task }) => task.slug === query.task))] : scope.tasks;
    const publications = await this.publicationsFor(scope);
    const publication = choose(publications, query.publication);
    const frozenOnly = query.view === 'published' || query.publication !== undefined;
    const tasks: VisibleTask[] = [];
    for (const task of wanted) {
      const reader = readerOf(task, language);
      if (reader.organizes && !frozenOnly) tasks.push(await this.live(task, reader));
      else if (publication) {
        const later = frozenOnly ? null : await this.withOwnLaterRuns(task);
        tasks.push(...(await visiblePublishedTask(manager, task.task, publication, 'members', reader, later)));
      }
    }
    if (tasks.length === 0 && (!organizes(scope) || frozenOnly)) {
      throw new Refusal(403, 'not-published', {
        en: 'The results are not published yet.',
        fr: 'Les résultats ne sont pas encore publiés.',
      });
    }
    return { campaign: scope.campaign, now: scope.now, publications, publication, tasks };
  }

  async taskVisibleTo(scope: CampaignScope, query: ResultsQuery & { task: string }): Promise<VisibleTask> {
    const { tasks } = await this.visibleTo(scope, query, scope.campaign.language);
    return found(tasks.find(({ shown }) => shown.id === query.task));
  }

  /** The same for everyone, signed in or not. A campaign with no public publication does not exist here. */
  async visibleToPublic(slug: string, number: number | undefined, language: Language): Promise<VisibleResults> {
    const { manager } = this.dataSource;
    const campaign = found(await manager.findOneBy(Campaign, { slug }));
    const where = { campaignId: campaign.id, rehearsal: false };
    const all = await manager.find(Task, { where, order: { position: 'ASC' } });
    const outsiders = all.map((task) => ({ task, organizes: false }));
    const publications = await publicationHistory(manager, campaign, outsiders, 'public');
    const publication = choose(publications, number);
    if (!publication) throw notFound();
    const now = await databaseNow(manager);
    const reader = { organizes: false, teamId: null, seesQuestions: false, language, now };
    const tasks: VisibleTask[] = [];
    for (const task of all)
      tasks.push(...(await visiblePublishedTask(manager, task, publication, 'public', reader, null)));
    return { campaign, now, publications, publication, tasks };
  }

  /** Names for organizers. The others get J1, J2..., in the order of the judges' random ids. */
  async judgeNamer(campaign: Campaign, forOrganizers: boolean): Promise<(judgeId: string | null) => string | null> {
    const names = await this.judges.names(campaign);
    const shown = forOrganizers ? names : new Map([...names.keys()].sort().map((id, index) => [id, `J${index + 1}`]));
    return (id) => shown.get(id ?? '') ?? null;
  }

  private async live(scope: TaskScope, reader: Reader): Promise<VisibleTask> {
    const scored = await this.scorer.score(scope);
    const terms = (await publishedTask(this.dataSource.manager, scope.task.id))?.terms ?? null;
    return {
      shown: showTask({ ranking: scored.ranking, terms, changes: null, live: true }, reader),
      terms,
      organizes: true,
      shownIds: new Map(scored.ranking.runs.map(({ id }) => [id, id])),
      underEmbargo: isUnderEmbargo(scope, scored.ranking.runs),
      detail: () => Promise.resolve(scored),
      statistics: () => this.statistics.ofRanking(scored),
      analysis: () => this.statistics.analyse(scored),
      diagnostics: () => this.statistics.diagnose(scored),
    };
  }

  /** The live figures, if the reader's team has later runs: after final results, these do not wait for a publication. */
  private async withOwnLaterRuns(scope: TaskScope): Promise<ScoredTask | null> {
    const own = { taskId: scope.task.id, status: 'accepted', standing: 'later' } as const;
    const has = scope.team && (await this.dataSource.manager.existsBy(Run, { ...own, teamId: scope.team.id }));
    if (!has) return null;
    const latest = await publishedTask(this.dataSource.manager, scope.task.id);
    return latest?.terms.stage === 'final' ? this.scorer.score(scope) : null;
  }
}

function choose(publications: PublicationDto[], number: number | undefined): PublicationDto | null {
  return number === undefined ? (publications[0] ?? null) : found(publications.find((one) => one.number === number));
}
