import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import type { Task } from '../campaigns/task.entity.js';
import { audit } from '../platform/audit.js';
import { anyRow, firstRow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import { Refusal } from '../platform/refusal.js';
import type { LicenceAcceptance, LicenceDto } from './licences.dto.js';

const hashOf = ({ licence }: Task): string => createHash('sha256').update(licence).digest('hex');

export function corpusEmbargo(): Refusal {
  return new Refusal(403, 'embargo', {
    en: 'The corpus is not released yet.',
    fr: 'Le corpus n’est pas encore diffusé.',
  });
}

/** An acceptance is of one text by one person: another text must be accepted anew. */
@Injectable()
export class Licences {
  constructor(private readonly dataSource: DataSource) {}

  async describe({ task, user }: TaskScope): Promise<LicenceDto> {
    const sha256 = hashOf(task);
    const sql = 'SELECT accepted_at AS at FROM licence_acceptances WHERE task_id = $1 AND user_id = $2 AND sha256 = $3';
    const acceptance = await firstRow<{ at: Date }>(this.dataSource.manager, sql, [task.id, user.id, sha256]);
    const text = task.licence.trim() === '' ? '' : task.licence;
    return { text, sha256, acceptedAt: iso(acceptance?.at ?? null) };
  }

  /** What a team needs to get the corpus's texts. */
  async requireReadable(scope: TaskScope): Promise<void> {
    if (organizes(scope)) return;
    if (!scope.timeline.corpusReleased) throw corpusEmbargo();
    await this.requireAccepted(scope);
  }

  async requireAccepted(scope: TaskScope): Promise<void> {
    const { text, acceptedAt } = await this.describe(scope);
    if (text === '' || acceptedAt) return;
    throw new Refusal(403, 'licence-not-accepted', {
      en: "Accept the corpus's licence first, on the task's page.",
      fr: 'Acceptez d’abord la licence du corpus, sur la page de la tâche.',
    });
  }

  async accept(scope: TaskScope, sha256: string): Promise<void> {
    const { task, user, team } = scope;
    if (sha256 !== hashOf(task)) {
      throw new Refusal(409, 'licence-changed', {
        en: 'The licence has changed since you read it. Read the new text.',
        fr: 'La licence a changé depuis votre lecture. Lisez le nouveau texte.',
      });
    }
    if (task.licence.trim() === '') return;
    await this.dataSource.transaction(async (manager) => {
      const sql = 'INSERT INTO licence_acceptances VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING user_id';
      if (!(await anyRow(manager, sql, [task.id, user.id, sha256, team?.id]))) return;
      await audit(manager, scope, 'change', {
        en: `Accepted the corpus's licence (SHA-256 ${sha256})`,
        fr: `A accepté la licence du corpus (SHA-256 ${sha256})`,
      });
    });
  }

  acceptances({ task }: TaskScope): Promise<LicenceAcceptance[]> {
    const sql = `SELECT u.name, u.login, t.name AS team, a.sha256, a.sha256 = $2 AS current, a.accepted_at AS "acceptedAt"
      FROM licence_acceptances a JOIN users u ON u.id = a.user_id LEFT JOIN teams t ON t.id = a.team_id
      WHERE a.task_id = $1 ORDER BY a.accepted_at DESC`;
    return rows(this.dataSource.manager, sql, [task.id, hashOf(task)]);
  }
}
