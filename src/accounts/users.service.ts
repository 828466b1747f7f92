import { Injectable } from '@nestjs/common';
import { hash, verify } from '@node-rs/argon2';
import { DataSource, type EntityManager, Not } from 'typeorm';
import { entityFrom } from '../platform/database/entity-json.js';
import { rows, violates } from '../platform/database/sql.js';
import { type RateLimit, RateLimiter } from '../platform/rate-limiter.service.js';
import { Refusal } from '../platform/refusal.js';
import type { Credentials, NewAccount } from './accounts.dto.js';
import { newSecret } from './secrets.js';
import { User } from './user.entity.js';

/** In capitals, which no person's login can have. */
export const ADMIN_TOKEN_LOGIN = 'PALMARES_ADMIN_TOKEN';
export const PEOPLE_ONLY = { login: Not(ADMIN_TOKEN_LOGIN), erased: false };

/** The library's default is argon2id, with the memory and time that OWASP advises. */
const hashPassword = (password: string): Promise<string> => hash(password.normalize('NFC'));

@Injectable()
export class Users {
  /** Checked when the login is unknown, so that the time taken does not tell. */
  private readonly decoyHash = hashPassword(newSecret());

  constructor(
    private readonly dataSource: DataSource,
    private readonly limiter: RateLimiter,
  ) {}

  /** Every request of a browser comes here. */
  async find(id: string): Promise<User | null> {
    const [row] = await rows<Record<string, unknown>>(
      this.dataSource.manager,
      'SELECT *, EXISTS (SELECT FROM identities WHERE user_id = id) AS linked FROM users WHERE id = $1 AND NOT erased',
      [id],
    );
    return row ? entityFrom(this.dataSource, User, row) : null;
  }

  all(): Promise<User[]> {
    return this.dataSource.manager.find(User, { where: PEOPLE_ONLY, order: { login: 'ASC' } });
  }

  async rename({ id }: User, name: string): Promise<void> {
    await this.dataSource.manager.update(User, { id }, { name });
  }

  async create(manager: EntityManager, account: NewAccount, isAdmin = false): Promise<User> {
    const { login, name, password } = account;
    const user = manager.create(User, { login, name, isAdmin, isDemo: false });
    user.passwordHash = await hashPassword(password);
    try {
      await manager.insert(User, user);
    } catch (error) {
      if (!violates(error, 'one_account_a_login')) throw error;
      throw new Refusal(409, 'login-taken', {
        en: `There is already an account named "${login}". If it is yours, sign in first.`,
        fr: `Un compte « ${login} » existe déjà. Si c’est le vôtre, connectez-vous d’abord.`,
      });
    }
    return user;
  }

  /** Throttled by address and login together, so that a stranger cannot lock someone out before a deadline. */
  async authenticate({ login, password }: Credentials, address: string): Promise<User> {
    const limits: RateLimit[] = [
      { key: `sign-in ${address}`, hits: 100, minutes: 15 },
      { key: `sign-in ${address} ${login}`, hits: 10, minutes: 15 },
    ];
    for (const limit of limits) await this.limiter.hit(limit);
    const user = await this.dataSource.manager.findOneBy(User, { login });
    const matches = await verify(user?.passwordHash ?? (await this.decoyHash), password.normalize('NFC'));
    if (!user || !matches) throw wrongCredentials();
    for (const limit of limits) await this.limiter.refund(limit);
    return user;
  }

  /** Before what cannot be undone. Not a 401, which clients take for the end of their login. */
  async confirmPassword({ login, passwordHash }: User, password: string, address: string): Promise<void> {
    try {
      if (passwordHash) await this.authenticate({ login, password }, address);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 401) throw error;
      throw new Refusal(403, 'wrong-password', {
        en: 'The current password is wrong.',
        fr: 'Le mot de passe actuel est incorrect.',
      });
    }
  }

  /** Also ends the account's one-time links, and its logins but for the one named. */
  async setPassword(manager: EntityManager, userId: string, password: string, keptLogin: string): Promise<void> {
    await manager.update(User, { id: userId }, { passwordHash: await hashPassword(password) });
    await rows(manager, 'DELETE FROM logins WHERE user_id = $1 AND sid <> $2', [userId, keptLogin]);
    await rows(manager, 'DELETE FROM one_time_links WHERE user_id = $1', [userId]);
  }
}

export function wrongCredentials(): Refusal {
  return new Refusal(401, 'wrong-credentials', {
    en: 'The login or the password is wrong.',
    fr: 'L’identifiant ou le mot de passe est incorrect.',
  });
}
