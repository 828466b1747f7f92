import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, IsNull } from 'typeorm';
import type { Language, Localized } from '../evaluation/language.js';
import { isMailAddress } from '../formats/mail-address.js';
import { Config } from '../platform/config.js';
import { lock } from '../platform/database/sql.js';
import { Mailer } from '../platform/mailer.service.js';
import { RateLimiter } from '../platform/rate-limiter.service.js';
import { found, Refusal } from '../platform/refusal.js';
import type { PasswordReset, SetupDto } from './accounts.dto.js';
import { createLink, createOnlyResetLink, endAccess, spendLink } from './credentials.store.js';
import { User } from './user.entity.js';
import { createUser, hashPassword } from './users.service.js';
import { PEOPLE_ONLY, updateUser } from './users.store.js';

/** Longer than the work for a known account, so that the time taken does not tell. */
const ANSWER_MILLISECONDS = 300;

const SUBJECT: Localized = { en: 'Your Palmares password', fr: 'Votre mot de passe Palmares' };
const resetText = (link: string): Localized => ({
  en: `To choose a new password, open this link within an hour. It works once.\n\n${link}\n\nIf you did not ask for it, do nothing: your password stays as it is.\n`,
  fr: `Pour choisir un nouveau mot de passe, ouvrez ce lien dans l’heure. Il ne sert qu’une fois.\n\n${link}\n\nSi vous n’avez rien demandé, ne faites rien : votre mot de passe reste le même.\n`,
});

export function deadLink(): Refusal {
  return new Refusal(404, 'dead-link', {
    en: 'This link has been used, or has expired. Ask for a new one.',
    fr: 'Ce lien a déjà servi, ou il a expiré. Demandez-en un nouveau.',
  });
}

/** The links that create the first administrator, open a demo account, or reset a password. */
@Injectable()
export class OneTimeLinks {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly mailer: Mailer,
    private readonly limiter: RateLimiter,
  ) {}

  /** Null once a person is an administrator. */
  async setupLink(): Promise<string | null> {
    const { manager } = this.dataSource;
    if (await hasAdministrator(manager)) return null;
    return this.config.linkTo('setup', await createLink(manager, 'setup', null));
  }

  createAdministrator({ token, account }: SetupDto): Promise<User> {
    return this.dataSource.transaction(async (manager) => {
      await lock(manager, 'first administrator');
      const link = await spendLink(manager, 'setup', token);
      if (!link || (await hasAdministrator(manager))) throw deadLink();
      return createUser(manager, account, true);
    });
  }

  async welcome(token: string): Promise<User> {
    const { manager } = this.dataSource;
    const id = (await spendLink(manager, 'welcome', token))?.userId;
    // Choosing a password ends the links that stood in for it.
    const user = id && (await manager.findOneBy(User, { id, isDemo: true, passwordHash: IsNull() }));
    if (!user) throw deadLink();
    return user;
  }

  async mailResetLink(login: string, address: string, language: Language): Promise<void> {
    if (!this.mailer.enabled) {
      throw new Refusal(409, 'no-mail', {
        en: 'This server sends no mail. Ask its administrator for a reset link.',
        fr: 'Ce serveur n’envoie pas d’e-mail. Demandez un lien de réinitialisation à son administrateur.',
      });
    }
    await this.limiter.hit({ key: `reset from ${address}`, hits: 20, minutes: 15 });
    await this.limiter.hit({ key: `reset of ${login}`, hits: 3, minutes: 15 });
    const mailing = this.dataSource.transaction(async (manager) => {
      const user = await manager.findOneBy(User, { login });
      if (!user || !isMailAddress(login)) return;
      const text = resetText(this.config.linkTo('reset', await createLink(manager, 'reset', user.id, 1)))[language];
      await this.mailer.send(manager, { to: login, subject: SUBJECT[language], text });
    });
    await Promise.all([mailing, sleep(ANSWER_MILLISECONDS)]);
  }

  /** For an administrator to pass on. An organizer never gets a reset link. */
  resetLinkFor(id: string): Promise<string> {
    return this.dataSource.transaction(async (manager) => {
      const user = found(await manager.findOneBy(User, { id, ...PEOPLE_ONLY }));
      return this.config.linkTo('reset', await createOnlyResetLink(manager, user.id));
    });
  }

  /** Whoever had got into the account is shut out: its logins, its API tokens and its link to the provider end. */
  resetPassword({ token, password }: PasswordReset): Promise<User> {
    return this.dataSource.transaction(async (manager) => {
      const id = (await spendLink(manager, 'reset', token))?.userId;
      if (!id) throw deadLink();
      await updateUser(manager, id, { passwordHash: await hashPassword(password) });
      await endAccess(manager, id);
      return manager.findOneByOrFail(User, { id });
    });
  }
}

function hasAdministrator(manager: EntityManager): Promise<boolean> {
  return manager.existsBy(User, { isAdmin: true, ...PEOPLE_ONLY });
}
