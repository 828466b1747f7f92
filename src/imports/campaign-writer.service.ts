import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { User } from '../accounts/user.entity.js';
import type { Campaign } from '../campaigns/campaign.entity.js';
import { createCampaign, updateCampaign } from '../campaigns/campaigns.store.js';
import { refuseAnotherSeed } from '../campaigns/sample-rules.js';
import { campaignChanges, taskChanges } from '../campaigns/setting-changes.js';
import { Task, type TaskRef } from '../campaigns/task.entity.js';
import { Tasks, type TaskSettings, updateTask } from '../campaigns/tasks.service.js';
import { baselineTeam, teamNamed } from '../campaigns/people/teams.store.js';
import { aboutTask } from '../campaigns/wording.js';
import type { Localized } from '../evaluation/language.js';
import { addDocuments, listed } from '../judging/documents/document-changes.js';
import { registerJudges } from '../judging/judges.service.js';
import { mapGroups } from '../judging/judgment-file.js';
import { appendJudgments, type MayUndo } from '../judging/judgment-import.js';
import { describeImport, importModelLabels } from '../judging/models/import-labels.js';
import { audit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { databaseNow } from '../platform/database/sql.js';
import { Images } from '../questions/images.service.js';
import { replaceProvided } from '../questions/provided/provided.store.js';
import { Questions } from '../questions/questions.service.js';
import { AS_BASELINE, Runs } from '../runs/runs.service.js';
import { TeamFiles } from '../team-files/team-files.service.js';
import { type CampaignPlan, planFor, type RunPlan, type TaskPlan } from './campaign-plan.service.js';
import type { ReadFolder } from './folder-reader.service.js';
import { importFolderValues } from './folder-values.js';
import type { FolderTaskDefinition } from './merge/definition.js';
import { digestOf } from './merge/fields.js';
import { type MergedCampaign, ORDER } from './merge/merge-campaign.js';
import type { ThreeWay } from './merge/three-way.js';
import { describeReplaced } from './merge/wording.js';
import { describeQuestionChanges } from './question-upload.service.js';

/** A campaign and its tasks in order, which the caller holds for writing. */
export interface Existing {
  campaign: Campaign;
  tasks: Task[];
}

export interface Writing {
  manager: EntityManager;
  user: User;
  consent: Consent;
  read: ReadFolder;
  merge: ThreeWay;
  merged: MergedCampaign;
  plan: CampaignPlan;
  /** Called before each run and each group of judgments, where what has been written holds together. */
  pause(): Promise<void>;
}

function differs<Settings extends object>(settings: Settings, stored: Settings): boolean {
  return Object.entries(settings).some(([key, value]) => digestOf(value) !== digestOf(stored[key as keyof Settings]));
}

function settingsOf({ slug, settings: { corpus, ...settings } }: FolderTaskDefinition, position: number): TaskSettings {
  return { ...settings, slug, position, corpusId: corpus?.id ?? null };
}

const fromFolder = ({ en, fr }: Localized): Localized => ({
  en: `${en} (from a campaign folder)`,
  fr: `${fr} (depuis un dossier de campagne)`,
});

/** Writes a merged campaign, in the caller's transaction, and says what changed. It deletes no task, run or judgment. */
@Injectable()
export class CampaignWriter {
  constructor(
    private readonly tasks: Tasks,
    private readonly questions: Questions,
    private readonly runs: Runs,
    private readonly images: Images,
    private readonly teamFiles: TeamFiles,
  ) {}

  async write(
    writing: Writing,
    slug: string,
    existing: Existing | null,
  ): Promise<{ campaign: Campaign; changes: Localized[] }> {
    const { manager, user, merged } = writing;
    const settings = { ...merged.settings, slug };
    const before = existing?.campaign;
    const changes: Localized[] = [];
    if (!before) changes.push({ en: 'campaign created', fr: 'campagne créée' });
    else if (differs(settings, before)) {
      await updateCampaign(manager, before.id, settings);
      changes.push({ en: 'campaign settings changed', fr: 'réglages de la campagne modifiés' });
    }
    const campaign = before ? { ...before, ...settings } : await createCampaign(manager, settings, user);
    const created = { en: 'Created the campaign', fr: 'A créé la campagne' };
    const auditEntry = before ? campaignChanges(before, campaign) : created;
    if (auditEntry) await log(writing, { campaign }, auditEntry);
    await logReplaced(writing, { campaign });

    const stored = await placeTasks(manager, existing?.tasks ?? [], merged.order);
    if (isReordered(writing)) {
      const reordered = { en: 'order of the tasks changed', fr: 'ordre des tâches modifié' };
      await log(writing, { campaign }, reordered);
      changes.push(reordered);
    }
    const planned = merged.tasks.map((task) => ({ task, plan: planFor(writing.plan, task, campaign.language) }));
    const judges = planned.flatMap(({ plan }) => plan.judgments?.judges ?? []);
    await registerJudges(manager, campaign, judges);
    for (const { task: definition, plan } of planned) {
      const current = stored.find((task) => task.slug === definition.slug);
      for await (const change of this.writeTask(writing, campaign, current, definition, plan)) {
        changes.push(aboutTask(definition, change));
      }
    }
    return { campaign, changes };
  }

  private async *writeTask(
    writing: Writing,
    campaign: Campaign,
    before: Task | undefined,
    definition: FolderTaskDefinition,
    plan: TaskPlan,
  ): AsyncGenerator<Localized> {
    const { manager, consent, merged } = writing;
    const settings = settingsOf(definition, merged.order.indexOf(definition.slug));
    const { sampleSeed } = writing.read.task(definition.slug).file;
    if (before) refuseAnotherSeed(before, sampleSeed);
    let task = before;
    if (!task) {
      task = await this.tasks.create(manager, campaign, settings, sampleSeed);
      yield { en: 'task created', fr: 'tâche créée' };
    } else if (differs(settings, task)) {
      task = await this.tasks.update(manager, { campaign, task }, settings, consent);
      yield { en: 'settings changed', fr: 'réglages modifiés' };
    }
    const ref = { campaign, task };
    const auditEntry = before
      ? taskChanges(before, task)
      : { en: `Created task "${task.slug}"`, fr: `A créé la tâche « ${task.slug} »` };
    if (auditEntry) await log(writing, ref, auditEntry);
    await logReplaced(writing, ref);

    yield* this.writeQuestions(writing, ref, definition);
    yield* this.writeFiles(writing, ref, definition, before ? consent : new Consent(true));
    yield* this.writeRunsAndJudgments(writing, ref, plan);
    if (definition.cited !== null) yield* writeCited(writing, ref);
    if (definition.values) yield* writeValues(writing, ref);
  }

  /** A new task takes its files' dates as it takes its own, without asking. */
  private async *writeFiles(
    writing: Writing,
    ref: TaskRef,
    { files }: FolderTaskDefinition,
    consent: Consent,
  ): AsyncGenerator<Localized> {
    const wanted = files.map(({ content, ...terms }) => ({ ...terms, fileId: content.id, sha256: content.checksum }));
    for (const change of await this.teamFiles.replace(writing.manager, ref.task, wanted, consent)) {
      await log(writing, ref, change);
      yield change;
    }
  }

  private async *writeQuestions(
    writing: Writing,
    ref: TaskRef,
    definition: FolderTaskDefinition,
  ): AsyncGenerator<Localized> {
    const { manager, consent } = writing;
    const { questions } = definition;
    const changes = await this.questions.replace(manager, ref, questions, consent);
    for (const change of describeQuestionChanges(changes)) await log(writing, ref, change);
    const counts = [
      { en: 'questions added', fr: 'questions ajoutées', count: changes.added.length },
      { en: 'questions changed', fr: 'questions modifiées', count: changes.edited.length },
      { en: 'questions removed', fr: 'questions supprimées', count: changes.removed.length },
    ];
    for (const { en, fr, count } of counts) if (count > 0) yield { en: `${en}: ${count}`, fr: `${fr} : ${count}` };
    if (isReordered(writing, ref.task.slug)) {
      await log(writing, ref, { en: 'Questions reordered', fr: 'Questions réordonnées' });
      yield { en: 'questions reordered', fr: 'questions réordonnées' };
    }

    const { provided, images } = writing.read.task(definition.slug);
    if (definition.provided && provided) {
      await replaceProvided(manager, ref.task, provided);
      await log(writing, ref, { en: 'Provided documents imported', fr: 'Documents fournis importés' });
      yield { en: 'provided documents imported', fr: 'documents fournis importés' };
    }
    if (definition.images && (await this.images.replace(manager, ref.task, images))) {
      await log(writing, ref, { en: 'Images imported', fr: 'Images importées' });
      yield { en: 'images imported', fr: 'images importées' };
    }
  }

  private async *writeRunsAndJudgments(writing: Writing, ref: TaskRef, plan: TaskPlan): AsyncGenerator<Localized> {
    const { manager } = writing;
    for (const run of plan.runs) {
      await writing.pause();
      await this.writeRun(writing, ref, run);
      await log(writing, ref, {
        en: `Run ${run.name} of team ${run.team} imported`,
        fr: `Run ${run.name} de l’équipe ${run.team} importé`,
      });
      yield { en: `run ${run.name} imported`, fr: `run ${run.name} importé` };
    }
    if (!plan.judgments) return;
    const mayUndo: MayUndo = (stored, given) =>
      writing.merge.settle({ task: ref.task.slug }, 'judgments', stored, given) === 'folder';
    const judgments = mapGroups(plan.judgments, (group) => writing.pause().then(() => group));
    const ofModels = await importModelLabels(manager, ref, judgments, mayUndo);
    if (ofModels.labels > 0) {
      await log(writing, ref, describeImport(ofModels));
      yield {
        en: `models’ labels imported: ${ofModels.labels}`,
        fr: `jugements de modèles importés : ${ofModels.labels}`,
      };
    }
    const labels = await appendJudgments(manager, ref, judgments, mayUndo);
    if (labels === 0) return;
    await log(writing, ref, { en: `Judgments imported: ${labels}`, fr: `Jugements importés : ${labels}` });
    yield { en: `judgments imported: ${labels}`, fr: `jugements importés : ${labels}` };
  }

  private async writeRun({ manager, user }: Writing, ref: TaskRef, plan: RunPlan): Promise<void> {
    const team = plan.baseline
      ? await baselineTeam(manager, ref.campaign)
      : await teamNamed(manager, ref.campaign, plan.team);
    const details = {
      team,
      name: plan.name,
      file: plan.file,
      hints: plan.hints,
      receivedAt: await databaseNow(manager),
      imported: true,
      submittedBy: user.id,
      ...(plan.baseline && AS_BASELINE),
    };
    const run = await this.runs.admit(manager, ref, details);
    await this.runs.accept(manager, ref, run, await plan.checked());
  }
}

/** After the judgments, under which no document changes. A folder only adds documents. */
async function* writeCited(writing: Writing, ref: TaskRef): AsyncGenerator<Localized> {
  const { citedCorpusId } = writing.read.task(ref.task.slug);
  if (citedCorpusId === null || ref.task.externalCorpus === null) return;
  const { added, kept } = await addDocuments(writing.manager, ref, citedCorpusId, { replaces: false });
  if (added.length > 0) {
    const count = added.length;
    await log(writing, ref, { en: `Cited documents imported: ${count}`, fr: `Documents cités importés : ${count}` });
    yield { en: `cited documents imported: ${count}`, fr: `documents cités importés : ${count}` };
  }
  if (kept.length === 0) return;
  yield {
    en: `cited documents left out, since the server has them otherwise: ${listed(kept)}`,
    fr: `documents cités écartés, le serveur en ayant une autre version : ${listed(kept)}`,
  };
}

async function* writeValues(writing: Writing, ref: TaskRef): AsyncGenerator<Localized> {
  const { values, definition } = writing.read.task(ref.task.slug);
  const { imported, leftOut } = await importFolderValues(writing.manager, ref.task, { ...definition, values });
  if (imported > 0) {
    await log(writing, ref, {
      en: `External values imported: ${imported}`,
      fr: `Valeurs externes importées : ${imported}`,
    });
    yield { en: `external values imported: ${imported}`, fr: `valeurs externes importées : ${imported}` };
  }
  if (leftOut === 0) return;
  yield {
    en: `external values left out, since the server has another version of their run or of the key: ${leftOut}`,
    fr: `valeurs externes écartées, le serveur ayant une autre version de leur run ou du corrigé : ${leftOut}`,
  };
}

/** Whether the folder changes the order of a task's questions or, without a task, the order of the tasks. */
function isReordered({ merge }: Writing, task?: string): boolean {
  return merge.differences.some(
    ({ place, field, winner }) => place.task === task && field === ORDER && winner === 'folder',
  );
}

function log({ manager, user }: Writing, ref: { campaign: Campaign; task?: Task }, change: Localized): Promise<void> {
  return audit(manager, { ...ref, user }, 'change', fromFolder(change));
}

/** These entries quote questions and keys. They belong to the task, so only its organizers see them. */
async function logReplaced({ manager, user, merge }: Writing, ref: { campaign: Campaign; task?: Task }): Promise<void> {
  for (const difference of merge.differences.filter(({ place }) => place.task === ref.task?.slug)) {
    const replaced = describeReplaced(difference);
    if (replaced) await audit(manager, { ...ref, user }, 'change', replaced);
  }
}

async function placeTasks(manager: EntityManager, tasks: readonly Task[], order: readonly string[]): Promise<Task[]> {
  const placed: Task[] = [];
  for (const task of tasks) {
    const position = order.indexOf(task.slug);
    if (position !== task.position) await updateTask(manager, task.id, { position });
    placed.push(manager.create(Task, { ...task, position }));
  }
  return placed;
}
