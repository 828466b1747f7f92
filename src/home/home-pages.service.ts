import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Campaign } from '../campaigns/campaign.entity.js';
import { Task } from '../campaigns/task.entity.js';
import { teamTimelineOf } from '../campaigns/timeline.js';
import { isUnfinished } from '../campaigns/unfinished.js';
import { BLANK_HOME } from '../formats/campaign/home.js';
import { hasJudges, kindOf } from '../kinds/index.js';
import { databaseNow } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { notFound } from '../platform/refusal.js';
import { Announcements } from '../questions/announcements.service.js';
import { allTerms } from '../results/publications.store.js';
import { stateOf } from '../team-files/release.js';
import { teamFilesOf } from '../team-files/team-files.store.js';
import type { HomePage, HomeTask } from './home.dto.js';

/** Decides what anyone may read of a campaign. The page is the same for everyone, signed in or not. */
@Injectable()
export class HomePages {
  constructor(
    private readonly dataSource: DataSource,
    private readonly announcements: Announcements,
  ) {}

  async ofPublicCampaign(slug: string): Promise<HomePage> {
    const campaign = await this.dataSource.manager.findOneBy(Campaign, { slug });
    if (!campaign?.home.public || isUnfinished(slug)) throw notFound();
    return this.of(campaign);
  }

  async of(campaign: Campaign): Promise<HomePage> {
    const { manager } = this.dataSource;
    const { id, slug, title, description, language, timezone, archived, registration } = campaign;
    const { tagline, organizers, rules, citation } = { ...BLANK_HOME, ...campaign.home };
    const now = await databaseNow(manager);
    const all = await manager.find(Task, { where: { campaignId: id }, order: { position: 'ASC' } });
    const shown = new Map<string, HomeTask>();
    for (const task of all) {
      const described = await this.describeTask(campaign, task, now);
      if (described) shown.set(task.id, described);
    }
    const released = all.filter((task) => teamTimelineOf(task, now, null).questionsReleased).map((task) => task.id);
    const announcements = (await this.announcements.forThePublic(campaign))
      .filter(({ taskId }) => taskId === null || shown.has(taskId))
      .filter(({ awaits }) => awaits.every((taskId) => released.includes(taskId)))
      .map((one) => ({ ...one, task: shown.get(one.taskId ?? '')?.id ?? null, createdAt: iso(one.createdAt) }));
    const terms = await allTerms(manager, id);
    return {
      id: slug,
      title,
      description,
      language,
      timezone,
      now: iso(now),
      tagline,
      organizers,
      rules,
      citation,
      registration: archived ? null : registration,
      tasks: [...shown.values()],
      announcements,
      hasResults: terms.some(({ taskId, audience }) => audience === 'public' && shown.has(taskId)),
    };
  }

  /** Null for a task that the public must not know of. */
  private async describeTask({ home }: Campaign, task: Task, now: Date): Promise<HomeTask | null> {
    // The timeline of the task as a whole would show that some team has an extension.
    const timeline = teamTimelineOf(task, now, null);
    if (timeline.phase === 'draft' || task.rehearsal) return null;
    const { title, summary } = kindOf(task.kind);
    const hasCorpus = task.corpusId !== null;
    const files = await teamFilesOf(this.dataSource.manager, task);
    return {
      id: task.slug,
      title: task.title,
      description: task.description,
      kind: { title, summary },
      guidelines: home.guidelines?.includes(task.slug) ? task.guidelines : '',
      phase: timeline.phase,
      suspended: timeline.suspension !== null,
      hasCorpus,
      corpusAt: hasCorpus ? iso(timeline.corpusAt) : null,
      questionsAt: iso(timeline.questionsAt),
      deadline: iso(timeline.deadline),
      extended: timeline.extension !== null,
      runsPerTeam: task.rules.runsPerTeam,
      judges: hasJudges(task) ? task.rules.judging.judges : 0,
      secondIsModel: task.rules.judging.second !== undefined,
      leaderboard: task.rules.leaderboard ?? null,
      takesLaterRuns: task.takesLaterRuns,
      files: files.flatMap((file) =>
        file.releaseAt
          ? { name: file.name, release: iso(file.releaseAt), held: stateOf(file, timeline, now) === 'held' }
          : [],
      ),
    };
  }
}
