import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { isMailAddress } from '../formats/mail-address.js';
import { Config } from './config.js';
import { type JobKind, JobQueue } from './jobs/job-queue.service.js';

export interface Mail {
  to: string;
  subject: string;
  text: string;
}

const SEND_MAIL: JobKind<Mail> = { name: 'send-mail' };

/** Mail is optional: whatever it carries is also on a page, or in a link that an organizer can pass on. */
@Injectable()
export class Mailer {
  constructor(
    private readonly config: Config,
    private readonly jobs: JobQueue,
  ) {
    jobs.handle(SEND_MAIL, { run: (mail) => this.deliver(mail) });
  }

  get enabled(): boolean {
    return this.config.env.PALMARES_SMTP_URL !== undefined;
  }

  /** Queues the mail with the caller's transaction. Returns its job, or null without an SMTP server or an address. */
  async send(manager: EntityManager, mail: Mail): Promise<string | null> {
    return this.enabled && isMailAddress(mail.to) ? this.jobs.enqueue(manager, SEND_MAIL, mail, null) : null;
  }

  private async deliver({ to, subject, text }: Mail): Promise<void> {
    const { PALMARES_SMTP_URL: url, PALMARES_MAIL_FROM: from } = this.config.env;
    const { createTransport } = await import('nodemailer');
    await createTransport(url).sendMail({ from, to, subject, text });
  }
}
