import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import { Campaign } from '../campaigns/campaign.entity.js';
import { Campaigns } from '../campaigns/campaigns.service.js';
import { People } from '../campaigns/people.service.js';
import { campaignChanges, taskChanges } from '../campaigns/setting-changes.js';
import { Task, type TaskRef } from '../campaigns/task.entity.js';
import { Tasks, type TaskSettings } from '../campaigns/tasks.service.js';
import { aboutTask } from '../campaigns/wording.js';
import type { Localized } from '../evaluation/language.js';
import { VoteImport } from '../judging/ballots/vote-import.service.js';
import { JudgmentImport } from '../judging/judgment-import.service.js';
import { audit } from '../platform/audit.js';
import type { Consent } from '../platform/consent.js';
import { databaseNow } from '../platform/database/sql.js';
import { Images } from '../questions/images.service.js';
import { ProvidedDocuments } from '../questions/provided/provided-documents.service.js';
import { Questions } from '../questions/questions.service.js';
import { Run } from '../runs/run.entity.js';
import { AS_BASELINE, Runs } from '../runs/runs.service.js';
import type { CampaignPlan, RunPlan, TaskPlan } from './campaign-plan.service.js';
import { describeQuestionChanges } from './question-upload.service.js';
import { askBeforeUndoing, rememberApplied } from './stale-folder.js';

const WAS_LIVE: readonly string[] = ['replaced', 'withdrawn'];

function differs<Settings extends object>(settings: Settings, stored: Settings): boolean {
  return Object.entries(settings).some(([key, value]) => !isDeepStrictEqual(value, stored[key as keyof Settings]));
}

function settingsOf({ file, guidelines, licence, corpusId }: TaskPlan, position: number): TaskSettings {
  const { id: slug, title, kind, rules, schedule, rehearsal, targetMix } = file;
  const dates = { corpusAt: schedule.corpus, questionsAt: schedule.questions, deadlineAt: schedule.deadline };
  return {
    slug,
    position,
    title,
    kind,
    guidelines,
    rules,
    corpusId,
    ...dates,
    rehearsal,
    targetMix,
    licence,
  };
}

const fromFolder = ({ en, fr }: Localized): Localized => ({
  en: `${en} (from a campaign folder)`,
  fr: `${fr} (depuis un dossier de campagne)`,
});

/** Switches a plan on, in the caller's transaction, and says what changed. It deletes no task, run or judgment. */
@Injectable()
export class CampaignWriter {
  constructor(
    private readonly campaigns: Campaigns,
    private readonly tasks: Tasks,
    private readonly people: People,
    private readonly questions: Questions,
    private readonly runs: Runs,
    private readonly judgments: JudgmentImport,
    private readonly votes: VoteImport,
    private readonly provided: ProvidedDocuments,
    private readonly images: Images,
  ) {}

  async write(
    manager: EntityManager,
    plan: CampaignPlan,
    existing: Campaign | null,
    user: User,
    consent: Consent,
  ): Promise<{ campaign: Campaign; changes: Localized[] }> {
    const { id: slug, title, description, language, timezone } = plan.campaign;
    const settings = { slug, title, description, language, timezone };
    const changes: Localized[] = [];
    if (!existing) changes.push({ en: 'campaign created', fr: 'campagne créée' });
    else if (differs(settings, existing)) {
      await manager.update(Campaign, { id: existing.id }, settings);
      changes.push({ en: 'campaign settings changed', fr: 'réglages de la campagne modifiés' });
    }
    const campaign = existing ? { ...existing, ...settings } : await this.campaigns.create(manager, settings, user);
    const created = { en: 'Created the campaign', fr: 'A créé la campagne' };
    const story = existing ? campaignChanges(existing, campaign) : created;
    if (story) await audit(manager, { user, campaign }, 'change', fromFolder(story));

    await this.judgments.register(
      manager,
      campaign,
      plan.tasks.flatMap(({ judgments, ballots }) => [...judgments, ...ballots.flatMap(({ votes }) => votes)]),
    );
    for (const [position, task] of plan.tasks.entries()) {
      for await (const change of this.writeTask(manager, campaign, task, position, user, consent)) {
        changes.push(aboutTask({ slug: task.file.id }, change));
      }
    }
    consent.settle();
    return { campaign, changes: [...changes, ...consent.consequences] };
  }

  private async *writeTask(
    manager: EntityManager,
    campaign: Campaign,
    plan: TaskPlan,
    position: number,
    user: User,
    consent: Consent,
  ): AsyncGenerator<Localized> {
    const settings = settingsOf(plan, position);
    const stored = await manager.findOneBy(Task, { campaignId: campaign.id, slug: settings.slug });
    const before = stored && (await this.tasks.lock(manager, stored.id, 'write'));
    let task = before;
    if (!task) {
      task = await this.tasks.create(manager, campaign, settings);
      yield { en: 'task created', fr: 'tâche créée' };
    } else if (differs(settings, task)) {
      task = await this.tasks.update(manager, { campaign, task }, settings, consent);
      yield { en: 'settings changed', fr: 'réglages modifiés' };
    }
    const ref = { campaign, task };

    const log = (change: Localized): Promise<void> => audit(manager, { ...ref, user }, 'change', fromFolder(change));
    const story = before
      ? taskChanges(before, task)
      : { en: `Created task "${task.slug}"`, fr: `A créé la tâche « ${task.slug} »` };
    if (story) await log(story);

    const questionChanges = await this.questions.replace(manager, ref, plan.questions, consent);
    if (before) await askBeforeUndoing(manager, before, questionChanges);
    await rememberApplied(manager, task, plan.questions);
    for (const change of describeQuestionChanges(questionChanges)) await log(change);
    const { added, edited, removed } = questionChanges;
    if (added.length > 0) yield { en: `questions added: ${added.length}`, fr: `questions ajoutées : ${added.length}` };
    if (edited.length > 0)
      yield { en: `questions changed: ${edited.length}`, fr: `questions modifiées : ${edited.length}` };
    if (removed.length > 0) {
      yield { en: `questions removed: ${removed.length}`, fr: `questions supprimées : ${removed.length}` };
    }
    if (plan.provided && !(await this.provided.holds(manager, task, plan.provided.ranking))) {
      await this.provided.replace(manager, task, plan.provided);
      await log({ en: 'Provided documents imported', fr: 'Documents fournis importés' });
      yield { en: 'provided documents imported', fr: 'documents fournis importés' };
    }
    if (plan.images && (await this.images.replace(manager, task, plan.images))) {
      await log({ en: 'Images imported', fr: 'Images importées' });
      yield { en: 'images imported', fr: 'images importées' };
    }
    for (const run of plan.runs) {
      if (!(await this.writeRun(manager, ref, run, user))) continue;
      await log({
        en: `Run ${run.name} of team ${run.team} imported`,
        fr: `Run ${run.name} de l’équipe ${run.team} importé`,
      });
      yield { en: `run ${run.name} imported`, fr: `run ${run.name} importé` };
    }
    const labels =
      (await this.judgments.append(manager, ref, plan.judgments)) +
      (await this.votes.append(manager, ref, plan.ballots));
    if (labels === 0) return;
    await log({ en: `Judgments imported: ${labels}`, fr: `Jugements importés : ${labels}` });
    yield { en: `judgments imported: ${labels}`, fr: `jugements importés : ${labels}` };
  }

  /** A file that was imported last time, or that the team sent itself, is left alone, even if its team has since replaced or withdrawn it. */
  private async writeRun(manager: EntityManager, ref: TaskRef, plan: RunPlan, user: User): Promise<boolean> {
    const { name, file } = plan;
    const team = plan.baseline
      ? await this.people.baselineTeam(manager, ref.campaign)
      : await this.people.teamNamed(manager, ref.campaign, plan.team);
    const versions = await manager.find(Run, {
      where: { taskId: ref.task.id, teamId: team.id, name },
      relations: { file: true },
      order: { receivedAt: 'DESC' },
    });
    const unchanged = [
      versions.find((run) => run.imported),
      ...versions.filter(({ status, imported }) => status === 'accepted' || (!imported && WAS_LIVE.includes(status))),
    ];
    if (unchanged.some((run) => run?.file.sha256 === file.sha256)) return false;

    const receivedAt = await databaseNow(manager);
    const details = {
      team,
      name,
      file,
      receivedAt,
      imported: true,
      submittedBy: user.id,
      ...(plan.baseline && AS_BASELINE),
    };
    await this.runs.accept(manager, ref, await this.runs.admit(manager, ref.task, details), plan);
    return true;
  }
}
