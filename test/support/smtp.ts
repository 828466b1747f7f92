import { afterAll, beforeAll } from '@jest/globals';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { eventually } from './client.js';

/** An SMTP server on loopback. Call it before `useServer({ env: smtp.env })`. */
export function useSmtp({ refused }: { refused?: string } = {}) {
  const inbox: { to: string; subject: string; text: string }[] = [];
  const env: Record<string, string> = { PALMARES_MAIL_FROM: 'palmares@example.org' };
  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onRcptTo: ({ address }, _, done) => done(address === refused ? new Error('No such mailbox') : null),
    onData(stream, { envelope }, done) {
      simpleParser(stream).then(({ subject, text }) => {
        for (const { address } of envelope.rcptTo) inbox.push({ to: address, subject, text });
        done();
      }, done);
    },
  });
  beforeAll(async () => {
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    env.PALMARES_SMTP_URL = `smtp://127.0.0.1:${server.server.address().port}`;
  });
  afterAll(() => new Promise((closed) => server.close(closed)));

  /** Waits for the next mail to an address, and takes it out of the inbox. */
  async function take(to: string) {
    const index = await eventually(
      async () => inbox.findIndex((mail) => mail.to === to),
      (at) => at >= 0,
    );
    return inbox.splice(index, 1)[0];
  }
  return { env, inbox, take };
}
