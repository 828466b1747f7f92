import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { Task } from '../campaigns/task.entity.js';
import type { JudgmentDiagnostics } from '../evaluation/analysis/diagnostics.js';
import type { Language } from '../evaluation/language.js';
import { databaseNow } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { found, notFound, Refusal } from '../platform/refusal.js';
import { Run } from '../runs/run.entity.js';
import { showAnalysis, showBallots } from './analysis/shown-analysis.js';
import { Statistics } from './analysis/statistics.service.js';
import { isUnderEmbargo } from './embargo.js';
import { Publication } from './publication.entity.js';
import { publishedAnalysis, publishedDetail } from './published-detail.js';
import { allTerms, publishedTask, type Readership } from './published-tasks.js';
import type { PublicationDto, ResultsQuery, TaskResultsDto } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import { type Reader, shownIds, showTask } from './shown-task.js';
import type { Analysis, Detail, DetailLevel, RunContent, RunResults, ScoredTask, Terms } from './task-results.js';

export interface VisibleTask {
  shown: TaskResultsDto;
  terms: Terms | null;
  organizes: boolean;
  /** Only an organizer's live figures can be of such a task. */
  underEmbargo: boolean;
  /** Loads what lies behind the runs that the reader may open: all of them, or one. */
  detail(level: DetailLevel, runId?: string): Promise<Detail>;
  statistics(): Promise<Omit<Analysis, 'agreement'>>;
  /** The same and more, at a higher cost. */
  analysis(): Promise<Analysis>;
  /** Only of live figures. */
  diagnostics?(): Promise<JudgmentDiagnostics>;
}

export interface VisibleResults {
  campaign: Campaign;
  now: Date;
  /** All those that the reader may open, newest first. */
  publications: PublicationDto[];
  publication: PublicationDto | null;
  tasks: VisibleTask[];
}

export function readerOf(scope: TaskScope, language: Language): Reader {
  const { team, timeline, now } = scope;
  const seesQuestions = timeline.questionsReleased && scope.roles.includes('participant');
  return { organizes: organizes(scope), teamId: team?.id ?? null, seesQuestions, language, now };
}

/** A run that the reader may open, with all that lies behind it. */
export async function openRun(
  { tasks }: VisibleResults,
  id: string,
): Promise<{ task: VisibleTask; run: TaskResultsDto['runs'][number]; detail: Detail; content: RunContent }> {
  const task = found(tasks.find(({ shown }) => shown.runs.some((run) => run.id === id)));
  const run = found(task.shown.runs.find((one) => one.id === id && one.detailed));
  const detail = await task.detail('responses', id);
  return { task, run, detail, content: found(detail.runs.get(id)) };
}

/** The one place that decides which figures a caller may see. */
@Injectable()
export class Results {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scorer: Scorer,
    private readonly statistics: Statistics,
  ) {}

  async publicationsFor(scope: CampaignScope): Promise<PublicationDto[]> {
    const tasks = scope.tasks.map((one) => ({ task: one.task, organizes: organizes(one) }));
    return this.history(scope.campaign, tasks, 'members');
  }

  async visibleTo(scope: CampaignScope, query: ResultsQuery, language: Language): Promise<VisibleResults> {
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
        tasks.push(...(await this.frozen(task.task, publication, 'members', reader, later)));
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
    const publications = await this.history(campaign, outsiders, 'public');
    const publication = choose(publications, number);
    if (!publication) throw notFound();
    const now = await databaseNow(manager);
    const reader = { organizes: false, teamId: null, seesQuestions: false, language, now };
    const tasks: VisibleTask[] = [];
    for (const task of all) tasks.push(...(await this.frozen(task, publication, 'public', reader, null)));
    return { campaign, now, publications, publication, tasks };
  }

  private async live(scope: TaskScope, reader: Reader): Promise<VisibleTask> {
    const scored = await this.scorer.score(scope);
    const terms = (await publishedTask(this.dataSource.manager, scope.task.id))?.terms ?? null;
    return {
      shown: showTask({ ranking: scored.ranking, terms, changes: null, live: true }, reader),
      terms,
      organizes: true,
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

  private async frozen(
    task: Task,
    { number }: PublicationDto,
    readership: Readership,
    reader: Reader,
    live: ScoredTask | null,
  ): Promise<VisibleTask[]> {
    const { manager } = this.dataSource;
    const published = await publishedTask(manager, task.id, readership, number);
    if (!published) return [];
    const { terms, ranking } = published;
    const isOwnLater = (run: RunResults): boolean => run.standing === 'later' && run.teamId === reader.teamId;
    const later = live?.ranking.runs.filter(isOwnLater) ?? [];
    const runs = live ? [...ranking.runs.filter((run) => !isOwnLater(run)), ...later] : ranking.runs;
    const figures = { ...published, ranking: { ...ranking, runs }, live: false };
    const shown = showTask(figures, reader);
    // A window ends with the task's next publication, whatever its date said.
    if (shown.published?.appealsOpen) {
      shown.published.appealsOpen = (await publishedTask(manager, task.id))?.terms.number === terms.number;
    }
    const edition = { taskId: task.id, number: terms.number };
    const known = shownIds(figures, reader);
    const detail: VisibleTask['detail'] = async (level, runId) => {
      const ids = shown.runs.filter(({ id, detailed }) => detailed && id === (runId ?? id)).map(({ id }) => id);
      const fresh = [...(live?.runs ?? [])].filter(([id]) => ids.includes(id) && later.some((run) => run.id === id));
      if (live && runId && fresh.length > 0) return showBallots({ ...live, runs: new Map(fresh) }, known);
      const stored = await publishedDetail(manager, edition, ids, level);
      return showBallots({ ...stored, runs: new Map([...stored.runs, ...fresh]) }, known);
    };
    const analysed = new Map([...known].filter(([id]) => !later.some((run) => run.id === id)));
    const analysis = async (): Promise<Analysis> => showAnalysis(await publishedAnalysis(manager, edition), analysed);
    return [{ shown, terms, organizes: reader.organizes, underEmbargo: false, detail, statistics: analysis, analysis }];
  }

  private async history(
    campaign: Campaign,
    tasks: { task: Task; organizes: boolean }[],
    readership: Readership,
  ): Promise<PublicationDto[]> {
    const { manager } = this.dataSource;
    const publications = await manager.find(Publication, {
      where: { campaignId: campaign.id },
      order: { number: 'DESC' },
    });
    const terms = (await allTerms(manager, campaign.id)).flatMap((one) => {
      const seen = tasks.find(({ task }) => task.id === one.taskId);
      return seen && (readership === 'members' || one.audience === 'public') ? [{ ...one, ...seen }] : [];
    });
    return publications.flatMap(({ number, publishedAt, note, anonymousNote }) => {
      const fresh = terms.filter((one) => one.number === number);
      const [first] = fresh;
      if (!first) return [];
      // The note stands above the tasks that were carried over too.
      const shown = tasks.map(({ task }) => terms.find((one) => one.task === task && one.number <= number));
      const hidesNames = shown.some((one) => one?.anonymous && !one.organizes);
      return {
        number,
        publishedAt: iso(publishedAt),
        note: hidesNames ? anonymousNote : note,
        stage: first.stage,
        audience: fresh.some(({ audience }) => audience === 'public') ? 'public' : 'participants',
        anonymous: first.anonymous,
        tasks: fresh.map(({ task }) => task.slug),
      };
    });
  }
}

function choose(publications: PublicationDto[], number: number | undefined): PublicationDto | null {
  return number === undefined ? (publications[0] ?? null) : found(publications.find((one) => one.number === number));
}
