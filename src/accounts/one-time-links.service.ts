import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, IsNull } from 'typeorm';
import { Config } from '../platform/config.js';
import { lock, rows } from '../platform/database/sql.js';
import { Refusal } from '../platform/refusal.js';
import type { SetupDto } from './accounts.dto.js';
import { hashSecret, newSecret } from './secrets.js';
import { User } from './user.entity.js';
import { PEOPLE_ONLY, Users } from './users.service.js';

/** Each purpose is also the page that the link opens. */
type Purpose = 'welcome' | 'setup' | 'reset';

export function deadLink(): Refusal {
  return new Refusal(404, 'dead-link', {
    en: 'This link has been used, or has expired. Ask for a new one.',
    fr: 'Ce lien a déjà servi, ou il a expiré. Demandez-en un nouveau.',
  });
}

@Injectable()
export class OneTimeLinks {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly users: Users,
  ) {}

  async create(purpose: Purpose, userId: string | null): Promise<string> {
    const token = newSecret();
    await rows(this.dataSource.manager, `INSERT INTO one_time_links VALUES ($1, $2, $3, now() + '7 days')`, [
      hashSecret(token),
      purpose,
      userId,
    ]);
    return this.config.linkTo(purpose, token);
  }

  /** Null once a person is an administrator. */
  async setupLink(): Promise<string | null> {
    return (await hasAdministrator(this.dataSource.manager)) ? null : this.create('setup', null);
  }

  createAdministrator({ token, account }: SetupDto): Promise<User> {
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, 'first administrator');
      await this.spend(manager, 'setup', token);
      if (await hasAdministrator(manager)) throw deadLink();
      return this.users.create(manager, account, true);
    });
  }

  async welcome(token: string): Promise<User> {
    const { manager } = this.dataSource;
    const id = await this.spend(manager, 'welcome', token);
    // Choosing a password ends the links that stood in for it.
    const user = id && (await manager.findOneBy(User, { id, isDemo: true, passwordHash: IsNull() }));
    if (!user) throw deadLink();
    return user;
  }

  async spend(manager: EntityManager, purpose: Purpose, token: string): Promise<string | null> {
    const [link] = await rows<{ user_id: string | null }>(
      manager,
      'DELETE FROM one_time_links WHERE token_hash = $1 AND purpose = $2 AND expires_at > now() RETURNING user_id',
      [hashSecret(token), purpose],
    );
    if (!link) throw deadLink();
    return link.user_id;
  }
}

function hasAdministrator(manager: EntityManager): Promise<boolean> {
  return manager.existsBy(User, { isAdmin: true, ...PEOPLE_ONLY });
}
