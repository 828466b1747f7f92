import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isNewer, MIGRATION_NAMES } from '../database/schema.js';
import { StartupError } from '../startup-error.js';
import { BACKUP_FORMAT, type Entry, entrySchema, type Heading, headingSchema } from './format.js';

export const damaged = (why: string): StartupError => new StartupError(`The backup is damaged: ${why}.`);
const notABackup = (): StartupError =>
  new StartupError('This is not a file written by "palmares backup", which is gzipped JSON Lines.');

/** Node's readline would also end a line at U+2028, which JSON leaves as it is. */
async function* linesIn(input: Readable): AsyncGenerator<string> {
  let parts: Buffer[] = [];
  try {
    for await (const chunk of pipeline(input, createGunzip({ chunkSize: 1 << 18 }), () => undefined)) {
      let rest = chunk as Buffer;
      for (let end = rest.indexOf(10); end >= 0; end = rest.indexOf(10)) {
        yield Buffer.concat([...parts, rest.subarray(0, end)]).toString();
        parts = [];
        rest = rest.subarray(end + 1);
      }
      parts.push(rest);
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    if (message.includes('header check')) throw notABackup();
    throw damaged(code === 'Z_BUF_ERROR' ? 'it is cut short' : message);
  }
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

async function* entriesIn(lines: AsyncIterable<string>): AsyncGenerator<Entry> {
  let number = 1;
  let count = 0;
  let announced = -1;
  for await (const line of lines) {
    number += 1;
    const entry = entrySchema.safeParse(parsed(line)).data;
    if (!entry || announced >= 0) throw damaged(`line ${number} cannot be read`);
    if (Array.isArray(entry)) count += 1;
    else if ('rows' in entry) announced = entry.rows;
    yield entry;
  }
  if (announced !== count) throw damaged(announced < 0 ? 'it is cut short' : `it has ${count} of ${announced} rows`);
}

export interface Backup {
  heading: Heading;
  /** Only their end says that the file is whole. */
  entries: AsyncIterable<Entry>;
}

export async function openBackup(input: Readable): Promise<Backup> {
  const lines = linesIn(input);
  const heading = headingSchema.safeParse(parsed(String((await lines.next()).value))).data;
  if (!heading) throw notABackup();
  if (heading.palmares_backup > BACKUP_FORMAT || isNewer(heading.migrations)) {
    throw new StartupError(`The backup was made by a newer Palmares (${heading.program}): restore it with that one.`);
  }
  if (heading.migrations.some((name, at) => name !== MIGRATION_NAMES[at])) throw damaged('its migrations have a gap');
  return { heading, entries: entriesIn(lines) };
}
