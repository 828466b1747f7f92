import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { eraseFromAudit } from '../platform/audit.js';
import { Consent } from '../platform/consent.js';
import { lock } from '../platform/database/sql.js';
import { Hook } from '../platform/hook.js';
import { deleteMailJobs } from '../platform/jobs/jobs.store.js';
import { found } from '../platform/refusal.js';
import { keepAnAdministrator } from './administrators.js';
import { endAccess } from './credentials.store.js';
import { User } from './user.entity.js';
import { PEOPLE_ONLY, updateUser } from './users.store.js';

export interface Erasure {
  /** As it was. */
  user: User;
  by: User;
}

/** The account's row stays, under a pseudonym, so that its labels and the audit log stay whole. */
@Injectable()
export class Erasures {
  readonly erasing = new Hook<Erasure>();

  constructor(private readonly dataSource: DataSource) {}

  erase(id: string, by: User, confirm: boolean): Promise<{ pseudonym: string }> {
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, 'erasures');
      const user = found(await manager.findOneBy(User, { id, ...PEOPLE_ONLY }));
      await keepAnAdministrator(manager, id);
      await this.erasing.fire(manager, { user, by });

      const pseudonym = `erased-${randomBytes(4).toString('hex')}`;
      // In capitals, which no person's login can have.
      const login = pseudonym.toUpperCase();
      const blank = { login, name: pseudonym, passwordHash: null, isAdmin: false, isDemo: false, erased: true };
      await updateUser(manager, id, blank);
      await endAccess(manager, id);
      await deleteMailJobs(manager, user.login);
      await eraseFromAudit(manager, user, pseudonym);

      const consent = new Consent(confirm);
      consent.ask({
        en: `The account "${user.login}" will leave every campaign, and lose its name, its login and all ways to sign in. This cannot be undone.`,
        fr: `Le compte « ${user.login} » quittera toutes les campagnes, et perdra son nom, son identifiant et tout moyen de connexion. C’est définitif.`,
      });
      consent.tell({
        en: 'Its labels, comments and runs stay, under a pseudonym, and no score changes.',
        fr: 'Ses jugements, ses commentaires et ses runs restent, sous un pseudonyme, et aucun score ne change.',
      });
      consent.settle();
      return { pseudonym };
    });
  }
}
