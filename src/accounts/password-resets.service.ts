import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Language, Localized } from '../evaluation/language.js';
import { isMailAddress } from '../formats/mail-address.js';
import { Config } from '../platform/config.js';
import { rows } from '../platform/database/sql.js';
import { Mailer } from '../platform/mailer.service.js';
import { RateLimiter } from '../platform/rate-limiter.service.js';
import { found, Refusal } from '../platform/refusal.js';
import type { PasswordReset } from './accounts.dto.js';
import { ApiToken } from './api-token.entity.js';
import { deadLink, OneTimeLinks } from './one-time-links.service.js';
import { onlyResetToken, resetToken } from './reset-tokens.js';
import { User } from './user.entity.js';
import { PEOPLE_ONLY, Users } from './users.service.js';

/** Longer than the work for a known account, so that the time taken does not tell. */
const ANSWER_MILLISECONDS = 300;

const SUBJECT: Localized = { en: 'Your Palmares password', fr: 'Votre mot de passe Palmares' };
const resetText = (link: string): Localized => ({
  en: `To choose a new password, open this link within an hour. It works once.\n\n${link}\n\nIf you did not ask for it, do nothing: your password stays as it is.\n`,
  fr: `Pour choisir un nouveau mot de passe, ouvrez ce lien dans l’heure. Il ne sert qu’une fois.\n\n${link}\n\nSi vous n’avez rien demandé, ne faites rien : votre mot de passe reste le même.\n`,
});

/** A reset link reaches only the account's own address, or an administrator: never an organizer. */
@Injectable()
export class PasswordResets {
  constructor(
    private readonly dataSource: DataSource,
    private readonly config: Config,
    private readonly users: Users,
    private readonly links: OneTimeLinks,
    private readonly mailer: Mailer,
    private readonly limiter: RateLimiter,
  ) {}

  async request(login: string, address: string, language: Language): Promise<void> {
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
      const text = resetText(this.config.linkTo('reset', await resetToken(manager, user, 1)))[language];
      await this.mailer.send(manager, { to: login, subject: SUBJECT[language], text });
    });
    await Promise.all([mailing, sleep(ANSWER_MILLISECONDS)]);
  }

  linkFor(id: string): Promise<string> {
    return this.dataSource.transaction(async (manager) => {
      const user = found(await manager.findOneBy(User, { id, ...PEOPLE_ONLY }));
      return this.config.linkTo('reset', await onlyResetToken(manager, user));
    });
  }

  /** Whoever had got into the account is shut out: its logins, its API tokens and its link to the provider end. */
  complete({ token, password }: PasswordReset): Promise<User> {
    return this.dataSource.transaction(async (manager) => {
      const id = await this.links.spend(manager, 'reset', token);
      if (!id) throw deadLink();
      await this.users.setPassword(manager, id, password, '');
      await manager.delete(ApiToken, { userId: id });
      await rows(manager, 'DELETE FROM identities WHERE user_id = $1', [id]);
      return manager.findOneByOrFail(User, { id });
    });
  }
}
