import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { oneRow, rows } from './database/sql.js';
import { Upkeep } from './database/upkeep.service.js';
import { Refusal } from './refusal.js';

export interface RateLimit {
  key: string;
  hits: number;
  minutes: number;
}

const digest = (limit: RateLimit): string => createHash('sha256').update(limit.key).digest('base64');

/** Counts in the database, so that all processes share the limits and a restart resets none. */
@Injectable()
export class RateLimiter {
  constructor(
    private readonly dataSource: DataSource,
    upkeep: Upkeep,
  ) {
    upkeep.sweeping.listen((manager) => rows(manager, 'DELETE FROM rate_limits WHERE resets_at < now()'));
  }

  async hit(limit: RateLimit): Promise<void> {
    const { hits, wait } = await oneRow<{ hits: number; wait: number }>(
      this.dataSource.manager,
      `INSERT INTO rate_limits AS r VALUES ($1, 1, now() + make_interval(mins => $2))
       ON CONFLICT (key) DO UPDATE SET
         hits = CASE WHEN r.resets_at < now() THEN 1 ELSE r.hits + 1 END,
         resets_at = CASE WHEN r.resets_at < now() THEN excluded.resets_at ELSE r.resets_at END
       RETURNING hits, ceil(extract(epoch FROM resets_at - now()) / 60)::integer AS wait`,
      [digest(limit), limit.minutes],
    );
    if (hits <= limit.hits) return;
    throw new Refusal(429, 'too-many-attempts', {
      en: `Too many attempts. Try again in ${wait} min.`,
      fr: `Trop de tentatives. Réessayez dans ${wait} min.`,
    });
  }

  /** Takes back one hit, for an attempt that proved legitimate. */
  async refund(limit: RateLimit): Promise<void> {
    await rows(this.dataSource.manager, 'UPDATE rate_limits SET hits = hits - 1 WHERE key = $1', [digest(limit)]);
  }
}
