import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import type { User } from '../accounts/user.entity.js';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { createCampaign } from '../campaigns/campaigns.store.js';
import { organizes } from '../campaigns/scope.js';
import { Scopes } from '../campaigns/scopes.service.js';
import { campaignSettingsSchema, kindChoice, slugSchema } from '../campaigns/settings.dto.js';
import { blankTask, checkTimeZone } from '../campaigns/settings.service.js';
import { hasDocuments, type Task } from '../campaigns/task.entity.js';
import { Tasks, type TaskSettings } from '../campaigns/tasks.service.js';
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { withoutBlanks } from '../formats/campaign/home.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { Consent } from '../platform/consent.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import { found, notFound } from '../platform/refusal.js';
import { Images, imagesOf } from '../questions/images.service.js';
import {
  loadProvided,
  type NewRanking,
  providedStatus,
  replaceProvided,
} from '../questions/provided/provided.store.js';
import { Questions } from '../questions/questions.service.js';
import { questionsOf } from '../questions/questions.store.js';
import { TeamFiles } from '../team-files/team-files.service.js';
import { type NewTeamFile, teamFilesOf } from '../team-files/team-files.store.js';
import { equerTasks } from './equer-template.js';
import { phaseTasks } from './phases-template.js';

const copySchema = z.strictObject({
  from: z.literal('copy'),
  campaign: slugSchema.describe('One that the caller organizes. Its people, runs, judgments and dates stay behind.'),
  corpora: z.boolean().optional().describe('With the files for teams, which lose their dates.'),
  questions: z.boolean().optional().describe('With their images and, if the corpora come too, provided documents.'),
});

export const newCampaignSchema = campaignSettingsSchema
  .omit({ description: true })
  .extend({
    id: slugSchema,
    language: campaignSettingsSchema.shape.language.optional().describe('By default, that of a copy’s source, or en.'),
    timezone: campaignSettingsSchema.shape.timezone.optional().describe('By default, that of a copy’s source, or UTC.'),
    start: z.discriminatedUnion('from', [
      z.strictObject({ from: z.literal('equer') }),
      z.strictObject({ from: z.literal('blank'), ...kindChoice }),
      z.strictObject({ from: z.literal('phases'), ...kindChoice }),
      copySchema,
    ]),
  })
  .meta({ id: 'NewCampaign' });
export type NewCampaign = z.infer<typeof newCampaignSchema>;

interface StartingTask {
  settings: TaskSettings;
  questions: Question[];
  /** Staged: it expires unless the campaign is created. */
  images?: StoredFile | null;
  provided?: NewRanking | null;
  files?: NewTeamFile[];
}

interface Start extends Pick<Campaign, 'description' | 'language' | 'timezone'> {
  home?: Campaign['home'];
  tasks: StartingTask[];
  auditEntry: Localized;
  /** The campaign that is copied. */
  source?: { id: string };
}

/** Makes a campaign whose tasks are all drafts. */
@Injectable()
export class CampaignCreation {
  constructor(
    private readonly dataSource: DataSource,
    private readonly scopes: Scopes,
    private readonly tasks: Tasks,
    private readonly questions: Questions,
    private readonly files: FileStore,
    private readonly images: Images,
    private readonly teamFiles: TeamFiles,
  ) {}

  @InBackground()
  async create(user: User, request: NewCampaign): Promise<void> {
    if (request.timezone !== undefined) checkTimeZone(request.timezone);
    const start = await this.startOf(user, request);
    const { description, home = {}, tasks, auditEntry, source } = start;
    const { id: slug, title, language = start.language, timezone = start.timezone } = request;
    await this.dataSource.transaction(async (manager) => {
      const ofCampaign = { slug, title, description, language, timezone, registration: null, home };
      const campaign = await createCampaign(manager, ofCampaign, user);
      for (const { settings, questions, images, provided, files } of tasks) {
        const task = await this.tasks.create(manager, campaign, settings);
        await this.questions.replace(manager, { campaign, task }, questions, new Consent(true));
        if (images) await this.images.replace(manager, task, images);
        if (provided) await replaceProvided(manager, task, provided);
        if (files) await this.teamFiles.replace(manager, task, files, new Consent(true));
      }
      await audit(manager, { user, campaign }, 'change', auditEntry);
      if (!source) return;
      const withQuestions = tasks.some(({ questions }) => questions.length > 0);
      await audit(manager, { user, campaign: source }, 'download', {
        en: `Copied the campaign to "${slug}"${withQuestions ? ', with its questions' : ''}`,
        fr: `A copié la campagne vers « ${slug} »${withQuestions ? ', avec ses questions' : ''}`,
      });
    });
  }

  private async startOf(user: User, { start, language = 'en' }: NewCampaign): Promise<Start> {
    if (start.from === 'copy') return this.copyOf(user, start);
    const isEquer = start.from === 'equer';
    const title = { en: 'Main task', fr: 'Tâche principale' }[language];
    let tasks: TaskSettings[];
    if (isEquer) tasks = equerTasks(language);
    else if (start.from === 'phases') tasks = phaseTasks(language, start);
    else tasks = [blankTask('main', title, 0, start)];
    return {
      description: '',
      language,
      timezone: 'UTC',
      tasks: tasks.map((settings) => ({ settings, questions: [] })),
      auditEntry: isEquer
        ? { en: 'Created the campaign from the EQueR template', fr: 'A créé la campagne à partir du modèle EQueR' }
        : { en: 'Created the campaign', fr: 'A créé la campagne' },
    };
  }

  private async copyOf(user: User, copy: z.infer<typeof copySchema>): Promise<Start> {
    const scope = found(await this.scopes.of(user, copy.campaign));
    if (!organizes(scope)) throw notFound();
    const tasks: Start['tasks'] = [];
    // A task that the caller's team entered is not theirs to copy.
    for (const { task } of scope.tasks.filter(organizes)) {
      const { description, kind, guidelines, licence, rehearsal, targetMix } = task;
      const blank = blankTask(task.slug, task.title, tasks.length);
      const { corpusId, externalCorpus } = copy.corpora ? task : blank;
      const corpora = { corpusId, externalCorpus };
      const rules =
        hasDocuments(corpora) === hasDocuments(task) ? task.rules : { ...task.rules, units: blank.rules.units };
      const settings = { ...blank, description, kind, guidelines, licence, rehearsal, targetMix, ...corpora, rules };
      const copied = copy.questions ? await this.withQuestionsOf(task, settings) : { settings, questions: [] };
      const files = copy.corpora ? await teamFilesOf(this.dataSource.manager, task) : [];
      tasks.push({ ...copied, files: files.map((file) => ({ ...file, releaseAt: null })) });
    }
    const auditEntry = {
      en: `Created the campaign as a copy of "${copy.campaign}"`,
      fr: `A créé la campagne par copie de « ${copy.campaign} »`,
    };
    const { description, language, timezone } = scope.campaign;
    const home = withoutBlanks({ ...scope.campaign.home, public: false });
    return { description, language, timezone, home, tasks, auditEntry, source: scope.campaign };
  }

  private async withQuestionsOf(task: Task, settings: TaskSettings): Promise<StartingTask> {
    const { manager } = this.dataSource;
    const { corpusId } = settings;
    const questions = await questionsOf(manager, task);
    const images = await imagesOf(manager, task);
    const ranking = await loadProvided(manager, task, { withWithdrawn: true });
    const fileName = (await providedStatus(manager, task)).ranking?.fileName ?? null;
    return {
      settings,
      questions,
      // A file of its own, since a task deletes the images that it replaces.
      images: images && (await this.files.stage(this.files.source(images))),
      provided: corpusId !== null && ranking.size > 0 ? { ranking, questions, corpusId, fileName } : null,
    };
  }
}
