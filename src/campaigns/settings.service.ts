import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { plainExternalRules } from '../evaluation/external.js';
import type { Localized } from '../evaluation/language.js';
import { LABELS, UNITS } from '../evaluation/model.js';
import {
  DEFAULT_KIND,
  DEFAULT_LEADERBOARD,
  type Settings as KindSettings,
  type TaskRules,
} from '../evaluation/rules.js';
import { isTimeZone } from '../formats/dates.js';
import { hasUnits, kindOf, type TaskKind } from '../kinds/index.js';
import { faultOfMeasure } from '../kinds/ranking-measure.js';
import { faultOfReleased } from '../kinds/released-columns.js';
import { faultOfSecond } from '../kinds/second-rules.js';
import { checkSettings } from '../kinds/settings.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { Consent } from '../platform/consent.js';
import { oneRow, violates } from '../platform/database/sql.js';
import { mergeEdit, withoutNulls } from '../platform/edit-conflict.js';
import { Hook } from '../platform/hook.js';
import { Refusal } from '../platform/refusal.js';
import { lockCampaign, updateCampaign } from './campaigns.store.js';
import type { CampaignScope, TaskScope } from './scope.js';
import { campaignChanges, taskChanges } from './setting-changes.js';
import type { CampaignEdit, NewTask, TaskEdit } from './settings.dto.js';
import type { Task } from './task.entity.js';
import { lockTask, Tasks, type TaskSettings } from './tasks.service.js';

export function checkTimeZone(zone: string): void {
  if (isTimeZone(zone)) return;
  throw new Refusal(400, 'unknown-time-zone', {
    en: `"${zone}" is not a time zone. Give one such as Europe/Paris or UTC-12.`,
    fr: `« ${zone} » n’est pas un fuseau horaire. Indiquez par exemple Europe/Paris ou UTC-12.`,
  });
}

function withCheckedSettings(kind: TaskKind, rules: TaskRules, given: KindSettings): TaskRules {
  const { settings, faults } = checkSettings(kind, given);
  if (faults[0]) throw new Refusal(400, faults[0].finding.code, faults[0].finding.message);
  const { settings: former, ...common } = rules;
  return kind.defaultRules(false).settings ? { ...common, settings } : common;
}

/** A draft with the default rules, and no corpus yet. */
export function blankTask(
  slug: string,
  title: string,
  position: number,
  { kind = DEFAULT_KIND, preset }: Pick<NewTask, 'kind' | 'preset'> = {},
): TaskSettings {
  return {
    slug,
    title,
    description: '',
    position,
    kind,
    guidelines: '',
    rules: withCheckedSettings(kindOf(kind), kindOf(kind).defaultRules(false), preset === undefined ? {} : { preset }),
    rehearsal: false,
    targetMix: null,
    licence: '',
    corpusId: null,
    externalCorpus: null,
    corpusAt: null,
    questionsAt: null,
    deadlineAt: null,
  };
}

/** A rule that is emptied is left out, and a leaderboard gets its defaults. */
function withoutEmptyRules({
  measure,
  released,
  leaderboard,
  sample,
  series,
  external: given,
  ...rules
}: TaskRules): TaskRules {
  const { key, second, secondLook, ...judging } = rules.judging;
  const { grader, ...board } = { ...DEFAULT_LEADERBOARD, ...leaderboard };
  const external = plainExternalRules(given);
  return {
    ...rules,
    judging: { ...judging, ...(key && { key }), ...(second && { second }), ...(secondLook && { secondLook }) },
    ...(sample && { sample }),
    ...(measure && { measure }),
    ...(released?.length && { released }),
    ...(series && { series }),
    ...(leaderboard && { leaderboard: { ...board, ...(grader && { grader }) } }),
    ...(external && { external }),
  };
}

/** In the form that a campaign folder gives, so that the same rules always compare equal. */
function checkedRules(rules: TaskRules, task: Task): TaskRules {
  const { judges, specialists } = rules.judging;
  if (specialists > judges) {
    throw new Refusal(400, 'too-many-specialists', {
      en: `Specialists count among an item’s judges (${judges}). Ask for fewer specialists, or for more judges.`,
      fr: `Les spécialistes comptent parmi les juges d’un item (${judges}). Demandez moins de spécialistes, ou plus de juges.`,
    });
  }
  if (rules.series !== undefined && rules.series !== task.rules.series) {
    throw new Refusal(400, 'series-from-folder', {
      en: 'A task joins a series through campaign.yaml, where the first task’s rules are the shared ones.',
      fr: 'Une tâche rejoint une série par campaign.yaml, où les règles de la première tâche sont les règles communes.',
    });
  }
  const kind = kindOf(task.kind);
  const units = hasUnits(kind, rules.units) ? UNITS.filter((unit) => rules.units.includes(unit)) : task.rules.units;
  const credit = LABELS.filter((label) => rules.credit.includes(label));
  const checked = withCheckedSettings(kind, { ...rules, units, credit }, withoutNulls(rules.settings ?? {}));
  const fault = faultOfMeasure(kind.id, checked) ?? faultOfReleased(checked) ?? faultOfSecond(kind.id, checked);
  if (fault) throw new Refusal(400, fault.code, fault.message);
  return checked;
}

const NO_TARGET = { factual: 0, list: 0, definition: 0, yesno: 0 };

/** No target is a target of 0 for each type, so that two people can each set one of the counts. */
function withCounts<Subject extends { targetMix?: unknown }>(fields: Subject): Subject {
  return fields.targetMix === null ? { ...fields, targetMix: NO_TARGET } : fields;
}

function editedSettings(task: Task, { base, ...edit }: Omit<TaskEdit, 'confirm'>): Partial<TaskSettings> {
  const wholes = base ? ['rules.sample'] : ['rules.sample', 'rules.settings'];
  const merged = mergeEdit(withCounts(task), withCounts(edit), base && withCounts(base), wholes);
  const { title, description, guidelines, licence, rehearsal, targetMix } = merged;
  return {
    title,
    description,
    guidelines,
    licence,
    rehearsal,
    targetMix: Object.values(targetMix ?? NO_TARGET).some((count) => count > 0) ? targetMix : null,
    rules: edit.rules ? checkedRules(withoutEmptyRules(merged.rules), task) : task.rules,
  };
}

/** What the settings forms change. */
@Injectable()
export class Settings {
  /** After a task's settings have changed alone. Those of a folder come with questions, which are written after them. */
  readonly taskEdited = new Hook<Task>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
  ) {}

  async editCampaign(scope: CampaignScope, { base, ...edit }: CampaignEdit): Promise<void> {
    if (edit.timezone !== undefined) checkTimeZone(edit.timezone);
    await this.dataSource.transaction(async (manager) => {
      const before = await lockCampaign(manager, scope.campaign);
      const after = mergeEdit(before, edit, base);
      const changes = campaignChanges(before, after);
      if (!changes) return;
      const { title, description, language, timezone } = after;
      await updateCampaign(manager, before.id, { title, description, language, timezone });
      await audit(manager, scope, 'change', changes);
    });
  }

  async addTask(scope: CampaignScope, { id, title, ...choice }: NewTask): Promise<void> {
    try {
      await this.dataSource.transaction(async (manager) => {
        const campaign = await lockCampaign(manager, scope.campaign);
        const sql = 'SELECT coalesce(max(position) + 1, 0) AS position FROM tasks WHERE campaign_id = $1';
        const { position } = await oneRow<{ position: number }>(manager, sql, [campaign.id]);
        const task = await this.tasks.create(manager, campaign, blankTask(id, title, position, choice));
        await audit(manager, { ...scope, task }, 'change', {
          en: `Created task "${id}"`,
          fr: `A créé la tâche « ${id} »`,
        });
      });
    } catch (error) {
      if (!violates(error, 'one_task_an_id')) throw error;
      throw new Refusal(409, 'task-id-taken', {
        en: `This campaign already has a task with the id "${id}". Choose another.`,
        fr: `Cette campagne a déjà une tâche d’identifiant « ${id} ». Choisissez-en un autre.`,
      });
    }
  }

  /** Returns the consequences. */
  @InBackground()
  editTask(scope: TaskScope, { confirm = false, ...edit }: TaskEdit): Promise<Localized[]> {
    return this.dataSource.transaction(async (manager) => {
      const before = await lockTask(manager, scope.task.id, 'rules');
      const settings = editedSettings(before, edit);
      const changes = taskChanges(before, { ...before, ...settings });
      if (!changes) return [];
      const consent = new Consent(confirm);
      await this.taskEdited.fire(manager, await this.tasks.update(manager, scope, settings, consent));
      await audit(manager, scope, 'change', changes);
      consent.settle();
      return consent.consequences;
    });
  }
}
