import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import type { User } from '../accounts/user.entity.js';
import { Campaigns } from '../campaigns/campaigns.service.js';
import { organizes } from '../campaigns/scope.js';
import { Scopes } from '../campaigns/scopes.service.js';
import { campaignSettingsSchema, kindChoice, slugSchema } from '../campaigns/settings.dto.js';
import { blankTask, checkTimeZone } from '../campaigns/settings.service.js';
import { Tasks, type TaskSettings } from '../campaigns/tasks.service.js';
import type { Localized } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { found, notFound } from '../platform/refusal.js';
import { Questions } from '../questions/questions.service.js';
import { equerTasks } from './equer-template.js';

const copySchema = z.strictObject({
  from: z.literal('copy'),
  campaign: slugSchema.describe('One that the caller organizes. Its people, runs, judgments and dates stay behind.'),
  corpora: z.boolean().optional(),
  questions: z.boolean().optional(),
});

export const newCampaignSchema = campaignSettingsSchema
  .omit({ description: true })
  .extend({
    id: slugSchema,
    start: z.discriminatedUnion('from', [
      z.strictObject({ from: z.literal('equer') }),
      z.strictObject({ from: z.literal('blank'), ...kindChoice }),
      copySchema,
    ]),
  })
  .meta({ id: 'NewCampaign' });
export type NewCampaign = z.infer<typeof newCampaignSchema>;

interface Start {
  description: string;
  tasks: { settings: TaskSettings; questions: Question[] }[];
  story: Localized;
  /** The campaign that is copied. */
  source?: { id: string };
}

/** Makes a campaign whose tasks are all drafts. */
@Injectable()
export class CampaignCreation {
  constructor(
    private readonly dataSource: DataSource,
    private readonly campaigns: Campaigns,
    private readonly scopes: Scopes,
    private readonly tasks: Tasks,
    private readonly questions: Questions,
  ) {}

  async create(user: User, request: NewCampaign): Promise<void> {
    const { id: slug, title, language, timezone } = request;
    checkTimeZone(timezone);
    const { description, tasks, story, source } = await this.startOf(user, request);
    await this.dataSource.transaction(async (manager) => {
      const campaign = await this.campaigns.create(manager, { slug, title, description, language, timezone }, user);
      for (const { settings, questions } of tasks) {
        const task = await this.tasks.create(manager, campaign, settings);
        await this.questions.replace(manager, { campaign, task }, questions, new Consent(true));
      }
      await audit(manager, { user, campaign }, 'change', story);
      if (!source) return;
      const withQuestions = tasks.some(({ questions }) => questions.length > 0);
      await audit(manager, { user, campaign: source }, 'download', {
        en: `Copied the campaign to "${slug}"${withQuestions ? ', with its questions' : ''}`,
        fr: `A copié la campagne vers « ${slug} »${withQuestions ? ', avec ses questions' : ''}`,
      });
    });
  }

  private async startOf(user: User, { start, language }: NewCampaign): Promise<Start> {
    if (start.from === 'copy') return this.copyOf(user, start);
    const blank = blankTask(
      'main',
      { en: 'Main task', fr: 'Tâche principale' }[language],
      0,
      start.from === 'blank' ? start : {},
    );
    const isEquer = start.from === 'equer';
    return {
      description: '',
      tasks: (isEquer ? equerTasks(language) : [blank]).map((settings) => ({ settings, questions: [] })),
      story: isEquer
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
      const { kind, guidelines, licence, rehearsal, targetMix } = task;
      const blank = blankTask(task.slug, task.title, tasks.length);
      const corpusId = copy.corpora ? task.corpusId : null;
      const rules = corpusId === task.corpusId ? task.rules : { ...task.rules, units: blank.rules.units };
      tasks.push({
        settings: { ...blank, kind, guidelines, licence, rehearsal, targetMix, corpusId, rules },
        questions: copy.questions ? await this.questions.of(this.dataSource.manager, task) : [],
      });
    }
    const story = {
      en: `Created the campaign as a copy of "${copy.campaign}"`,
      fr: `A créé la campagne par copie de « ${copy.campaign} »`,
    };
    return { description: scope.campaign.description, tasks, story, source: scope.campaign };
  }
}
