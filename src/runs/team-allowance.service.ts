import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import { Config } from '../platform/config.js';
import { oneRow } from '../platform/database/sql.js';
import { type RateLimit, RateLimiter } from '../platform/rate-limiter.service.js';
import { Refusal } from '../platform/refusal.js';

const MOST_CHECKS_WAITING = 20;

/** Organizers are not limited, so that one can always upload in a team's place. */
const limitedTeam = (scope: TaskScope): string | undefined => (organizes(scope) ? undefined : scope.team?.id);

/** Keeps one team from taking the server's time, memory or disk from the others. */
@Injectable()
export class TeamAllowance {
  /** Each team's checks in this process, the running one first. */
  private readonly checks = new Map<string, Promise<unknown>[]>();

  constructor(
    private readonly config: Config,
    private readonly limiter: RateLimiter,
  ) {}

  async countUpload(scope: TaskScope): Promise<void> {
    const team = limitedTeam(scope);
    if (team) await this.limiter.hit(this.rateOf(team));
  }

  async refundUpload(scope: TaskScope): Promise<void> {
    const team = limitedTeam(scope);
    if (team) await this.limiter.refund(this.rateOf(team));
  }

  /** Counts a check that runs within its request. A team's checks run one at a time, since each holds a whole file. */
  async check<Result>(scope: TaskScope, work: () => Promise<Result>): Promise<Result> {
    const team = limitedTeam(scope);
    if (!team) return work();
    await this.countUpload(scope);
    const queue = this.checks.get(team) ?? [];
    if (queue.length > MOST_CHECKS_WAITING) {
      throw new Refusal(429, 'too-many-attempts', {
        en: 'Too many of your team’s files are being checked. Wait for their results, then try again.',
        fr: 'Trop de fichiers de votre équipe sont en cours de vérification. Attendez leurs résultats, puis réessayez.',
      });
    }
    const result = Promise.allSettled(queue).then(work);
    queue.push(result);
    this.checks.set(team, queue);
    try {
      return await result;
    } finally {
      void queue.shift();
      if (queue.length === 0) this.checks.delete(team);
    }
  }

  /** Every version is kept with its problems, so they all count. The caller holds the team's uploads locked. */
  async requireRoom(manager: EntityManager, scope: TaskScope, bytes: number): Promise<void> {
    const team = limitedTeam(scope);
    if (!team) return;
    const { stored } = await oneRow<{ stored: number }>(
      manager,
      `SELECT coalesce(sum(f.size + pg_column_size(r.problems)), 0)::float8 AS stored
       FROM runs r JOIN files f ON f.id = r.file_id WHERE r.task_id = $1 AND r.team_id = $2`,
      [scope.task.id, team],
    );
    const megabytes = this.config.env.PALMARES_TEAM_STORAGE_MB;
    if (stored + bytes <= megabytes * 2 ** 20) return;
    throw new Refusal(413, 'storage-full', {
      en: `With this file, your team’s uploads to this task would pass ${megabytes} MB, earlier versions included. Ask an organizer to upload it for you.`,
      fr: `Avec ce fichier, les dépôts de votre équipe pour cette tâche dépasseraient ${megabytes} Mo, versions précédentes comprises. Demandez à un organisateur de le déposer pour vous.`,
    });
  }

  private rateOf(team: string): RateLimit {
    return { key: `uploads ${team}`, hits: this.config.env.PALMARES_TEAM_UPLOAD_RATE, minutes: 1 };
  }
}
