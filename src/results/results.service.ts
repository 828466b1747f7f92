import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { Task } from '../campaigns/task.entity.js';
import type { Language } from '../evaluation/language.js';
import { databaseNow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { found, notFound, Refusal } from '../platform/refusal.js';
import { withoutNames } from './anonymity.js';
import { Publication } from './publication.entity.js';
import { allTerms, publishedDetail, publishedTask, type Readership } from './published-tasks.js';
import type { PublicationDto, ResultsQuery, TaskResultsDto } from './results.dto.js';
import { Scorer } from './scorer.service.js';
import { type Reader, showTask } from './shown-task.js';
import type { Detail, DetailLevel, Terms } from './task-results.js';

export interface VisibleTask {
  shown: TaskResultsDto;
  terms: Terms | null;
  /** Loads what lies behind the runs that the reader may open: all of them, or one. */
  detail(runId?: string): Promise<Detail>;
}

export interface VisibleResults {
  campaign: Campaign;
  now: Date;
  /** All those that the reader may open, newest first. */
  publications: PublicationDto[];
  publication: PublicationDto | null;
  tasks: VisibleTask[];
}

export function readerOf(scope: TaskScope, language: Language, names: string[] = []): Reader {
  const { team, timeline, now } = scope;
  const seesQuestions = timeline.questionsReleased && scope.roles.includes('participant');
  return { organizes: organizes(scope), teamId: team?.id ?? null, seesQuestions, names, language, now };
}

/** The one place that decides which figures a caller may see. */
@Injectable()
export class Results {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scorer: Scorer,
  ) {}

  async publicationsFor(scope: CampaignScope): Promise<PublicationDto[]> {
    const tasks = scope.tasks.map((one) => ({ task: one.task, organizes: organizes(one) }));
    return this.history(scope.campaign, tasks, 'members');
  }

  async visibleTo(
    scope: CampaignScope,
    query: ResultsQuery,
    language: Language,
    level: DetailLevel = 'scores',
  ): Promise<VisibleResults> {
    const wanted = query.task ? [found(scope.tasks.find(({ task }) => task.slug === query.task))] : scope.tasks;
    const publications = await this.publicationsFor(scope);
    const publication = choose(publications, query.publication);
    const frozenOnly = query.view === 'published' || query.publication !== undefined;
    const names = await this.namesIn(scope.campaign);
    const tasks: VisibleTask[] = [];
    for (const task of wanted) {
      const reader = readerOf(task, language, names);
      if (reader.organizes && !frozenOnly) tasks.push(await this.live(task, reader, level));
      else if (publication) tasks.push(...(await this.frozen(task.task, publication, 'members', reader, level)));
    }
    if (tasks.length === 0 && (!organizes(scope) || frozenOnly)) {
      throw new Refusal(403, 'not-published', {
        en: 'The results are not published yet.',
        fr: 'Les résultats ne sont pas encore publiés.',
      });
    }
    return { campaign: scope.campaign, now: scope.now, publications, publication, tasks };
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
    const [now, names] = [await databaseNow(manager), await this.namesIn(campaign)];
    const reader = { organizes: false, teamId: null, seesQuestions: false, names, language, now };
    const tasks: VisibleTask[] = [];
    for (const task of all) tasks.push(...(await this.frozen(task, publication, 'public', reader, 'scores')));
    return { campaign, now, publications, publication, tasks };
  }

  /** Of every team and run that the campaign has had. */
  async namesIn(campaign: Campaign): Promise<string[]> {
    const names = await rows<{ name: string }>(
      this.dataSource.manager,
      `SELECT name FROM teams WHERE campaign_id = $1 AND NOT baseline
       UNION SELECT r.name FROM runs r JOIN teams t ON t.id = r.team_id WHERE t.campaign_id = $1 AND NOT t.baseline`,
      [campaign.id],
    );
    return names.map(({ name }) => name);
  }

  private async live(scope: TaskScope, reader: Reader, level: DetailLevel): Promise<VisibleTask> {
    const scored = await this.scorer.score(scope, level);
    const terms = (await publishedTask(this.dataSource.manager, scope.task.id))?.terms ?? null;
    const shown = showTask({ ranking: scored.ranking, terms, changes: null, live: true }, reader);
    return { shown, terms, detail: () => Promise.resolve(scored) };
  }

  private async frozen(
    task: Task,
    { number }: PublicationDto,
    readership: Readership,
    reader: Reader,
    level: DetailLevel,
  ): Promise<VisibleTask[]> {
    const { manager } = this.dataSource;
    const published = await publishedTask(manager, task.id, readership, number);
    if (!published) return [];
    const { terms } = published;
    const shown = showTask({ ...published, live: false }, reader);
    // A window ends with the task's next publication, whatever its date said.
    if (shown.published?.appealsOpen) {
      shown.published.appealsOpen = (await publishedTask(manager, task.id))?.terms.number === terms.number;
    }
    const detail = (runId?: string): Promise<Detail> => {
      const ids = shown.runs.filter(({ id, detailed }) => detailed && id === (runId ?? id)).map(({ id }) => id);
      return publishedDetail(manager, task.id, terms.number, ids, level);
    };
    return [{ shown, terms, detail }];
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
    const names = publications.some(({ note }) => note) ? await this.namesIn(campaign) : [];
    return publications.flatMap(({ number, publishedAt, note }) => {
      const fresh = terms.filter((one) => one.number === number);
      const [first] = fresh;
      if (!first) return [];
      // The note stands above the tasks that were carried over too.
      const shown = tasks.map(({ task }) => terms.find((one) => one.task === task && one.number <= number));
      const hidesNames = shown.some((one) => one?.anonymous && !one.organizes);
      return {
        number,
        publishedAt: iso(publishedAt),
        note: note && hidesNames ? withoutNames(note, names) : note,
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
