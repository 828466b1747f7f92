import { Refusal } from './refusal.js';

/** A fault of the machines rather than of the request: the same request will succeed once it is mended. */
export type Outage = 'disk-full' | 'database-unavailable';

const DISK_FULL = /^(ENOSPC|EDQUOT|53100)$/;
/** Network errors, then PostgreSQL's lost connections, shutdowns, lack of connections, and a standby's refusal. */
const UNREACHABLE = /^(E(CONN\w+|TIMEDOUT|PIPE|HOST\w+|NET\w+|NOTFOUND|AI_AGAIN)|08...|57P0[1-3]|53300|25006)$/;
/** pg and TypeORM give these no code. */
const CONNECTION_LOST =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error|Query runner already released)/;

export function outageOf(error: unknown): Outage | null {
  if (!(error instanceof Error) || error instanceof Refusal) return null;
  const { code = '', message } = error as NodeJS.ErrnoException;
  // Mail's errors also begin with ECONN, and carry the SMTP command.
  if ('command' in error) return null;
  if (DISK_FULL.test(code) || /No space left on device|disk is full/i.test(message)) return 'disk-full';
  return UNREACHABLE.test(code) || CONNECTION_LOST.test(message) ? 'database-unavailable' : null;
}

export const OUTAGE_REFUSALS: Record<Outage, Refusal> = {
  'disk-full': new Refusal(507, 'disk-full', {
    en: 'The server’s disk is full. Tell its administrator, then try again.',
    fr: 'Le disque du serveur est plein. Prévenez son administrateur, puis réessayez.',
  }),
  'database-unavailable': new Refusal(503, 'database-unavailable', {
    en: 'The server cannot reach its database. Try again in a moment.',
    fr: 'Le serveur ne peut pas joindre sa base de données. Réessayez dans un instant.',
  }),
};
