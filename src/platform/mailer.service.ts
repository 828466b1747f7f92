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

/** Eleven pauses, from half a minute up, last 17 to 34 hours in all. */
const SEND_MAIL: JobKind<Mail> = { name: 'send-mail', retries: { limit: 11, delaySeconds: 30 }, concurrency: 4 };
const SILENCE_MILLISECONDS = 120_000;

/** The SMTP address, with nodemailer's options. One that the operator wrote there wins. */
function transportUrl(address: string): string {
  const url = new URL(address);
  // Otherwise the password goes in clear to a server, or to someone in between, that does not offer STARTTLS.
  const defaults = { requireTLS: url.username !== '' || url.password !== '', socketTimeout: SILENCE_MILLISECONDS };
  for (const [name, value] of Object.entries(defaults)) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, String(value));
  }
  return url.href;
}

/** A 5xx answer to the mail itself. A refused password or a lack of TLS is not one: the operator can mend those. */
function isRefusedForGood(error: unknown): boolean {
  const { code = '', responseCode = 0 } = error as { code?: string; responseCode?: number };
  return ['EENVELOPE', 'EMESSAGE'].includes(code) && responseCode >= 500;
}

/** Mail is optional: whatever it carries is also on a page, or in a link that an organizer can pass on. */
@Injectable()
export class Mailer {
  constructor(
    private readonly config: Config,
    private readonly jobs: JobQueue,
  ) {
    jobs.handle(SEND_MAIL, { run: (mail) => this.deliver(mail), isPermanent: isRefusedForGood });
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
    if (url === undefined) throw new Error('PALMARES_SMTP_URL is not set in the process that runs the jobs');
    const { createTransport } = await import('nodemailer');
    try {
      await createTransport(transportUrl(url)).sendMail({ from, to, subject, text });
    } catch (error) {
      // The list of jobs then says whose mail it is. The log blanks out what is in quotes.
      if (error instanceof Error) error.message = `mail to "${to}": ${error.message}`;
      throw error;
    }
  }
}
