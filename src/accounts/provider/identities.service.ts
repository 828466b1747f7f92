import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import { lock } from '../../platform/database/sql.js';
import { identityOwner, linkIdentity } from '../credentials.store.js';
import { hashSecret } from '../secrets.js';
import { User } from '../user.entity.js';
import { insertUser } from '../users.store.js';
import type { Identity } from './identity-provider.service.js';

export type Conflict = 'login-taken' | 'linked-elsewhere';

/** The logins that a new account may take, the best first. */
function loginsFor({ issuer, subject, email, userName }: Identity): string[] {
  if (email) return [email.toLowerCase()];
  const digest = hashSecret(`${issuer} ${subject}`).slice(0, 10);
  if (!userName) return [`user-${digest}`];
  // A login that is an address gets mail, so a mere user name must not look like one.
  const plain = userName.toLowerCase().replaceAll('@', '.');
  return [plain, `${plain}-${digest}`];
}

async function createAccount(manager: EntityManager, identity: Identity): Promise<string | undefined> {
  for (const login of loginsFor(identity)) {
    const id = await insertUser(manager, { login, name: identity.name ?? login });
    if (id) return id;
  }
  return undefined;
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
    const { issuer, subject } = identity;
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, `identity ${issuer} ${subject}`);
      const known = await identityOwner(manager, issuer, subject);
      if (known && linkTo !== null && known.id !== linkTo) return 'linked-elsewhere';
      const id = known?.id ?? linkTo ?? (await createAccount(manager, identity));
      if (id === undefined) return 'login-taken';
      if (!known) await linkIdentity(manager, issuer, subject, id);
      return manager.findOneByOrFail(User, { id });
    });
  }
}
