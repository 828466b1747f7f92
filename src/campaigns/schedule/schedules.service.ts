import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Localized } from '../../evaluation/language.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { databaseNow } from '../../platform/database/sql.js';
import { mergeEdit } from '../../platform/edit-conflict.js';
import { iso } from '../../platform/http/schemas.js';
import { Refusal } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';
import type { TaskScope } from '../scope.js';
import type { Task, TaskRef } from '../task.entity.js';
import { lockTask, Tasks } from '../tasks.service.js';
import { listTeams } from '../people/teams.store.js';
import { scheduledDeadline, type Timeline, timelineOf } from '../timeline.js';
import type { NewSchedule, ScheduleDto } from './schedule.dto.js';
import { readTime, showTime } from './times.js';

const DATE_NAMES = {
  corpusAt: { en: 'corpus release', fr: 'diffusion du corpus' },
  questionsAt: { en: 'question release', fr: 'diffusion des questions' },
  deadlineAt: { en: 'deadline', fr: 'date limite' },
} satisfies Record<string, Localized>;
type Dates = Pick<Task, keyof typeof DATE_NAMES>;

export const REOPENS: Localized = {
  en: 'This reopens a closed task. Teams may already have seen results, and nothing can be published until it closes again.',
  fr: 'Cela rouvre une tâche fermée. Les équipes ont peut-être déjà vu des résultats, et rien ne pourra être publié avant sa nouvelle fermeture.',
};

function editedDates(task: Task, campaign: Campaign, { corpus, questions, deadline, base }: NewSchedule): Dates {
  const read = (typed?: string | null): string | null | undefined => typed && iso(readTime(typed, campaign));
  const merged = mergeEdit(
    { corpus: iso(task.corpusAt), questions: iso(task.questionsAt), deadline: iso(scheduledDeadline(task)) },
    { corpus: read(corpus), questions: read(questions), deadline: read(deadline) },
    base,
  );
  const dateOf = (instant: string | null): Date | null => (instant === null ? null : new Date(instant));
  return {
    corpusAt: dateOf(merged.corpus),
    questionsAt: dateOf(merged.questions),
    deadlineAt: dateOf(merged.deadline),
  };
}

function requireOrder({ corpusAt, questionsAt, deadlineAt }: Dates): void {
  if (corpusAt && questionsAt && questionsAt < corpusAt) {
    throw new Refusal(400, 'schedule-out-of-order', {
      en: 'The questions cannot be released before the corpus.',
      fr: 'Les questions ne peuvent pas être diffusées avant le corpus.',
    });
  }
  if (deadlineAt && (!questionsAt || deadlineAt <= questionsAt)) {
    throw new Refusal(400, 'schedule-out-of-order', {
      en: 'A deadline needs an earlier date for the release of the questions.',
      fr: 'Une date limite demande une date antérieure pour la diffusion des questions.',
    });
  }
}

/** Such a deadline would be saved, and never applied. */
function requireAfterOpening({ deadlineAt }: Dates, { openedAt }: Task, campaign: Campaign): void {
  if (scheduledDeadline({ deadlineAt, openedAt }) === deadlineAt) return;
  const opened = showTime(openedAt, campaign);
  throw new Refusal(400, 'schedule-out-of-order', {
    en: `The task was opened by hand at ${opened}. Give a later deadline, or close the task.`,
    fr: `La tâche a été ouverte à la main le ${opened}. Donnez une date limite postérieure, ou fermez la tâche.`,
  });
}

/** What new dates do at once, rather than when their time comes. */
function immediateEffects(before: Timeline, after: Timeline, hasCorpus: boolean): Localized[] {
  return [
    hasCorpus &&
      after.corpusReleased &&
      !before.corpusReleased && {
        en: 'The corpus is released to every team at once. A release cannot be taken back.',
        fr: 'Le corpus est aussitôt diffusé à toutes les équipes. Une diffusion est irréversible.',
      },
    after.questionsReleased &&
      !before.questionsReleased && {
        en: 'The questions are released to every team at once. A release cannot be taken back.',
        fr: 'Les questions sont aussitôt diffusées à toutes les équipes. Une diffusion est irréversible.',
      },
    before.questionsReleased &&
      !after.questionsReleased && {
        en: 'The questions are hidden again and uploads stop, but teams may already have downloaded them.',
        fr: 'Les questions sont de nouveau masquées et les dépôts cessent, mais les équipes les ont peut-être déjà téléchargées.',
      },
    after.phase === 'closed' &&
      before.phase !== 'closed' && {
        en: 'The deadline has passed: uploads close at once.',
        fr: 'La date limite est passée : les dépôts ferment aussitôt.',
      },
    before.phase === 'closed' && after.phase !== 'closed' && REOPENS,
  ].filter((effect) => effect !== false);
}

@Injectable()
export class Schedules {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
  ) {}

  async describe({ campaign, task }: TaskRef): Promise<ScheduleDto> {
    const teams = await listTeams(this.dataSource.manager, campaign);
    const names = new Map<string | null, string>(teams.map(({ id, name }) => [id, name]));
    return {
      timezone: campaign.timezone,
      corpus: iso(task.corpusAt),
      questions: iso(task.questionsAt),
      deadline: iso(scheduledDeadline(task)),
      openedByHandAt: iso(task.openedAt),
      closedByHandAt: iso(task.closedAt),
      extensions: task.extensions.map(({ teamId, ...terms }) => ({ ...terms, team: names.get(teamId) ?? null })),
    };
  }

  set(scope: TaskScope, { confirm, ...edit }: NewSchedule): Promise<Task> {
    const { campaign } = scope;
    return this.dataSource.transaction(async (manager) => {
      const before = await lockTask(manager, scope.task.id, 'write');
      const dates = editedDates(before, campaign, edit);
      requireOrder({ ...dates, questionsAt: dates.questionsAt ?? before.openedAt });
      requireAfterOpening(dates, before, campaign);
      const shown = { ...before, deadlineAt: scheduledDeadline(before) };
      const moved = (Object.keys(dates) as (keyof Dates)[]).filter((key) => iso(dates[key]) !== iso(shown[key]));
      if (moved.length === 0) return before;

      const consent = new Consent(confirm ?? false);
      const after = await this.tasks.update(manager, scope, dates, consent);
      const now = await databaseNow(manager);
      const effects = immediateEffects(timelineOf(before, now), timelineOf(after, now), after.corpusId !== null);
      for (const effect of effects) consent.ask(effect);
      for (const key of moved) {
        const move = `${showTime(shown[key], campaign)} → ${showTime(after[key], campaign)}`;
        await audit(manager, scope, 'change', {
          en: `Set the ${DATE_NAMES[key].en}: ${move}`,
          fr: `A fixé la ${DATE_NAMES[key].fr} : ${move}`,
        });
      }
      consent.settle();
      return after;
    });
  }
}
