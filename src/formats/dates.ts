import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';
import { readSpelling } from './date-spellings.js';
import type { Finding } from './messages/catalog.js';
import { DATE_PROBLEMS } from './messages/dates.js';

const ABBREVIATION = /^(?!UTC$|GMT$)[a-z]{2,4}$/i;
const OFFSET = /^(?:UTC|GMT)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?$/i;
export const ANYWHERE_ON_EARTH = 'UTC-12';

/** `Europe/Paris` or `UTC-12`, but not `local`, which would depend on the machine, nor `CST`, which has several meanings. */
export function isTimeZone(zone: string): boolean {
  return /^UTC[+-](0?\d|1[0-4])(:[0-5]\d)?$/i.test(zone)
    ? FixedOffsetZone.parseSpecifier(zone) !== null
    : !ABBREVIATION.test(zone) && IANAZone.isValidZone(zone);
}

function zoneNamed(name: string): string | null {
  if (/^(Z|UTC|GMT)$/i.test(name)) return 'UTC';
  if (/^(AoE|anywhere on earth|AoE \(UTC-12\)|UTC-12 \(AoE\))$/i.test(name)) return ANYWHERE_ON_EARTH;
  const [, sign, hours = '', minutes = '00'] = OFFSET.exec(name) ?? [];
  // "+130" could be 1:30 or 13:00.
  if (sign) return /[+-]\d{3}$/.test(name) ? null : `UTC${sign}${hours}:${minutes}`;
  return name.includes('/') && isTimeZone(name) ? name : null;
}

/** Reads a date in the usual spellings, in a zone unless the text names its own. A day alone is its first instant. */
export function readInstant(text: string, defaultZone: string): { instant: Date; hasTime: boolean } | Finding {
  const written = readSpelling(text);
  if ('code' in written) return written;
  const { clock, hasTime } = written;
  const name = written.zone.replace(/^,? ?/, '').replace(/^[([](.*)[)\]]$/, '$1');
  const zone = name === '' ? defaultZone : zoneNamed(name);
  if (zone === null && ABBREVIATION.test(name)) return DATE_PROBLEMS['ambiguous-zone'](name);
  if (zone === null || !isTimeZone(zone)) return DATE_PROBLEMS['invalid-date'](text);

  const local = DateTime.fromObject(clock.toObject(), { zone });
  if (!local.isValid) return DATE_PROBLEMS['invalid-date'](text);
  const candidates = local.getPossibleOffsets().toSorted((a, b) => a.toMillis() - b.toMillis());
  if (hasTime && local.setZone('UTC', { keepLocalTime: true }).toMillis() !== clock.toMillis()) {
    return DATE_PROBLEMS['skipped-time'](text, zone);
  }
  if (hasTime && candidates.length > 1) {
    const choices = candidates.map((candidate) => candidate.toFormat('yyyy-MM-dd HH:mmZZ', { locale: 'en' }));
    return DATE_PROBLEMS['repeated-time'](text, zone, choices);
  }
  return { instant: (candidates[0] ?? local).toJSDate(), hasTime };
}

/** Null where `readInstant` refuses. */
export function parseInstant(text: string, zone: string): Date | null {
  const read = readInstant(text, zone);
  return 'code' in read ? null : read.instant;
}

/** The zone's wall clock where `parseInstant` reads it back as the same instant, and otherwise with its offset. */
export function writeInstant(instant: Date, zone: string): string {
  const local = DateTime.fromJSDate(instant, { zone });
  const wallClock = local.toFormat('yyyy-MM-dd HH:mm', { locale: 'en' });
  const isExact = parseInstant(wallClock, zone)?.getTime() === instant.getTime();
  if (isExact) return wallClock;
  // An offset cannot be written with its seconds, which some old zones have.
  return (Number.isInteger(local.offset) ? local.toISO() : null) ?? instant.toISOString();
}
