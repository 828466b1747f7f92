import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Localized } from '../../evaluation/language.js';
import { audit } from '../../platform/audit.js';
import { Consent } from '../../platform/consent.js';
import { databaseNow } from '../../platform/database/sql.js';
import { mergeEdit } from '../../platform/edit-conflict.js';
import { iso } from '../../platform/http/schemas.js';
import { found, Refusal } from '../../platform/refusal.js';
import type { TaskScope } from '../scope.js';
import type { Task } from '../task.entity.js';
import { lockTask, Tasks, updateTask } from '../tasks.service.js';
import { findTeam } from '../people/teams.store.js';
import { reopensUploads, teamTimelineOf, timelineOf } from '../timeline.js';
import type { NewExtension, NewSuspension } from './schedule.dto.js';
import { REOPENS } from './schedules.service.js';
import { readTime, showTime } from './times.js';

interface Intervention {
  set: Partial<Pick<Task, 'openedAt' | 'closedAt' | 'extensions' | 'suspension'>>;
  logged: Localized;
}

/** What organizers do to a task beside its dates. Applying the campaign's folder again undoes none of it. */
@Injectable()
export class Interventions {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tasks: Tasks,
  ) {}

  /** Releases the corpus and the questions. A deadline still to come keeps its force. */
  open(scope: TaskScope, confirm = false): Promise<void> {
    return this.apply(scope, confirm, (task, now) => {
      const { phase, suspension } = teamTimelineOf(task, now, null);
      if (suspension) {
        throw new Refusal(409, 'task-suspended', {
          en: 'The task is suspended. Resume it first.',
          fr: 'La tâche est suspendue. Levez d’abord la suspension.',
        });
      }
      if (phase === 'open') return null;
      return {
        set: { openedAt: now, closedAt: null },
        logged: { en: 'Opened the task by hand', fr: 'A ouvert la tâche à la main' },
      };
    });
  }

  close(scope: TaskScope): Promise<void> {
    return this.apply(scope, false, (task, now) => {
      if (timelineOf(task, now).phase === 'closed') return null;
      const extensions = task.extensions.map((one) =>
        new Date(one.deadline) > now ? { ...one, deadline: iso(now) } : one,
      );
      return {
        set: { closedAt: task.closedAt ?? now, extensions },
        logged: { en: 'Closed the task by hand', fr: 'A fermé la tâche à la main' },
      };
    });
  }

  async extend(scope: TaskScope, { team, reason, confirm, ...given }: NewExtension): Promise<void> {
    const { campaign } = scope;
    const deadline = readTime(given.deadline, campaign);
    const { teamId, whom } = await this.beneficiary(scope, team);
    await this.apply(scope, confirm ?? false, (task, now, consent) => {
      const others = task.extensions.filter((one) => one.teamId !== teamId);
      const without = teamTimelineOf({ ...task, extensions: others }, now, teamId);
      if (!without.deadline || (task.closedAt && !without.questionsReleased)) {
        throw new Refusal(409, 'no-deadline', {
          en: 'This task has no deadline to extend. Give it dates, or open it.',
          fr: 'Cette tâche n’a pas de date limite à prolonger. Donnez-lui des dates, ou ouvrez-la.',
        });
      }
      if (deadline <= without.deadline || deadline <= now) {
        const limit = showTime(without.deadline > now ? without.deadline : now, campaign);
        throw new Refusal(400, 'extension-too-early', {
          en: `An extension must end after ${limit}.`,
          fr: `Une prolongation doit finir après ${limit}.`,
        });
      }
      if (timelineOf(task, now).phase === 'closed') consent.ask(REOPENS);
      const move = `${showTime(teamTimelineOf(task, now, teamId).deadline, campaign)} → ${showTime(deadline, campaign)}`;
      return {
        set: { extensions: [...others, { teamId, deadline: iso(deadline), reason }] },
        logged: {
          en: `Extended the deadline for ${whom.en}: ${move}. Reason: ${reason}`,
          fr: `A prolongé la date limite pour ${whom.fr} : ${move}. Motif : ${reason}`,
        },
      };
    });
  }

  async cancelExtension(scope: TaskScope, team: string | undefined): Promise<void> {
    const { teamId, whom } = await this.beneficiary(scope, team);
    await this.apply(scope, false, ({ extensions }) => {
      const cancelled = found(extensions.find((one) => one.teamId === teamId));
      return {
        set: { extensions: extensions.filter((one) => one !== cancelled) },
        logged: { en: `Cancelled the extension for ${whom.en}`, fr: `A annulé la prolongation pour ${whom.fr}` },
      };
    });
  }

  suspend(scope: TaskScope, { base, ...given }: NewSuspension): Promise<void> {
    const edit = { reason: given.reason, until: given.until && iso(readTime(given.until, scope.campaign)) };
    return this.apply(scope, false, (task, now) => {
      const { corpusReleased, questionsReleased, suspension } = timelineOf(task, now);
      const current = base && suspension ? suspension : { reason: null, until: null };
      const { reason, until: instant } = mergeEdit(current, edit, base);
      if (reason === null) {
        throw new Refusal(400, 'invalid-request', {
          en: 'A new suspension needs a reason. If you were editing one, it has ended meanwhile.',
          fr: 'Une nouvelle suspension demande un motif. Si vous en modifiiez une, elle a pris fin entre-temps.',
        });
      }
      const until = instant === null ? null : new Date(instant);
      if (until && until <= now) {
        throw new Refusal(400, 'date-in-past', {
          en: 'The end of the suspension is in the past.',
          fr: 'La fin de la suspension est dans le passé.',
        });
      }
      const holds = { corpus: !corpusReleased, questions: !questionsReleased };
      const end = until && showTime(until, scope.campaign);
      return {
        set: { suspension: { since: suspension?.since ?? iso(now), until: iso(until), reason, holds } },
        logged: {
          en: `Suspended the task until ${end ?? 'further notice'}. Reason: ${reason}`,
          fr: `A suspendu la tâche jusqu’à ${end ?? 'nouvel ordre'}. Motif : ${reason}`,
        },
      };
    });
  }

  resume(scope: TaskScope): Promise<void> {
    return this.apply(scope, false, (task, now) => {
      if (!task.suspension || !timelineOf(task, now).suspension) return null;
      return {
        set: { suspension: { ...task.suspension, until: iso(now) } },
        logged: { en: 'Resumed the task', fr: 'A levé la suspension de la tâche' },
      };
    });
  }

  /** `decide` sees the task locked, and returns null when there is nothing to do. Consent is settled here. */
  private apply(
    scope: TaskScope,
    confirm: boolean,
    decide: (task: Task, now: Date, consent: Consent) => Intervention | null,
  ): Promise<void> {
    return this.dataSource.transaction(async (manager) => {
      const task = await lockTask(manager, scope.task.id, 'write');
      const now = await databaseNow(manager);
      const consent = new Consent(confirm);
      const intervention = decide(task, now, consent);
      if (!intervention) return;
      if (reopensUploads(task, { ...task, ...intervention.set }, now)) {
        await this.tasks.reopening.fire(manager, { task, what: 'uploads', consent });
      }
      consent.settle();
      await updateTask(manager, task.id, intervention.set);
      await this.tasks.adjusted.fire(manager, { before: task, task: { ...task, ...intervention.set } });
      await audit(manager, scope, 'change', intervention.logged);
    });
  }

  private async beneficiary(
    { campaign }: TaskScope,
    name: string | undefined,
  ): Promise<{ teamId: string | null; whom: Localized }> {
    if (name === undefined) return { teamId: null, whom: { en: 'all teams', fr: 'toutes les équipes' } };
    const team = await findTeam(this.dataSource.manager, campaign, name);
    if (team) return { teamId: team.id, whom: { en: `team "${team.name}"`, fr: `l’équipe « ${team.name} »` } };
    throw new Refusal(400, 'unknown-team', {
      en: `The campaign has no team "${name}".`,
      fr: `La campagne n’a pas d’équipe « ${name} ».`,
    });
  }
}
