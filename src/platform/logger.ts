import { destination, pino, stdTimeFunctions } from 'pino';
import { outageOf } from './outage.js';

/** A database error carries its query's parameters, and any message may quote its input: neither reaches the log. */
function describeError(error: unknown): unknown {
  const unquoted = (text: string): string => text.replace(/(["“«]).*(["”»])/s, '$1…$2').slice(0, 500);
  if (!(error instanceof Error)) return unquoted(String(error));
  const { code, constraint, table } = error as Error & { code?: string; constraint?: string; table?: string };
  const frames = error.stack?.replace(error.message, '').match(/^ {4}at .*/gm);
  const stack = outageOf(error) ? undefined : frames?.join('\n');
  return { type: error.name, code, constraint, table, message: unquoted(error.message), stack };
}

// The log may be on the disk that is full: lines are then dropped, and the server goes on.
const output = destination({ dest: 2, sync: true, maxLength: 1 << 20 }).on('error', () => undefined);

export const logger = pino(
  { level: 'warn', timestamp: stdTimeFunctions.isoTime, serializers: { err: describeError } },
  output,
);

/** An outage is a warning, so that the errors are the program's own faults. */
export function logFailure(err: unknown, message: string, details: object = {}): void {
  const outage = outageOf(err);
  if (outage) logger.warn({ ...details, outage, err }, message);
  else logger.error({ ...details, err }, message);
}
