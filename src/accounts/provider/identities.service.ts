import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { lock, rows } from '../../platform/database/sql.js';
import { hashSecret } from '../secrets.js';
import { User } from '../user.entity.js';
import type { Identity } from './identity-provider.service.js';

export type Conflict = 'login-taken' | 'linked-elsewhere';

async function createAccount(manager: EntityManager, identity: Identity): Promise<string | undefined> {
  const login = identity.login ?? `user-${hashSecret(`${identity.issuer} ${identity.subject}`).slice(0, 10)}`;
  const sql = 'INSERT INTO users (login, name) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id';
  return (await rows<{ id: string }>(manager, sql, [login, identity.name ?? login]))[0]?.id;
}

/**
 * An identity is never matched to an account by its address: logins are not verified, so anyone could have registered
 * that address first.
 */
@Injectable()
export class Identities {
  constructor(private readonly dataSource: DataSource) {}

  /** An identity that is new joins the account `linkTo`, or else gets one of its own, without any role. */
  accountOf(identity: Identity, linkTo: string | null): Promise<User | Conflict> {
    const key = [identity.issuer, identity.subject];
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, `identity ${key.join(' ')}`);
      const sql = 'SELECT user_id AS id FROM identities WHERE issuer = $1 AND subject = $2';
      const [known] = await rows<{ id: string }>(manager, sql, key);
      if (known && linkTo !== null && known.id !== linkTo) return 'linked-elsewhere';
      const id = known?.id ?? linkTo ?? (await createAccount(manager, identity));
      if (id === undefined) return 'login-taken';
      if (!known) await rows(manager, 'INSERT INTO identities VALUES ($1, $2, $3)', [...key, id]);
      return manager.findOneByOrFail(User, { id });
    });
  }
}
