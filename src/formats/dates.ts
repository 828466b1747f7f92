import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';

const INSTANT = /^(\d{4}-\d\d-\d\d)(?:(?:T|\s+)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?\s*(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** `Europe/Paris` or `UTC-12`, but not `local`, which would depend on the machine. */
export function isTimeZone(zone: string): boolean {
  return /^UTC[+-](0?\d|1[0-4])(:[0-5]\d)?$/i.test(zone)
    ? FixedOffsetZone.parseSpecifier(zone) !== null
    : IANAZone.isValidZone(zone);
}

/**
 * Reads `2027-02-08 23:59` in a zone, unless the text has its own offset; a day alone is its first instant.
 * Null for any other spelling, and for a time that a clock change skips or repeats.
 */
export function parseInstant(text: string, zone: string): Date | null {
  const parts = INSTANT.exec(text.trim());
  if (parts === null || !isTimeZone(zone)) return null;
  const [, day, hour, minute = '00', seconds = '', offset = ''] = parts;
  const wallClock = `${day}T${(hour ?? '').padStart(2, '0')}:${minute}${seconds}`;
  const instant = DateTime.fromISO(wallClock + offset.toUpperCase(), { zone });
  if (!instant.isValid) return null;
  if (hour !== undefined && offset === '') {
    const exists = instant.setZone('UTC', { keepLocalTime: true }).equals(DateTime.fromISO(wallClock, { zone: 'UTC' }));
    if (!exists || instant.getPossibleOffsets().length > 1) return null;
  }
  return instant.toJSDate();
}

/** The zone's wall clock where `parseInstant` reads it back as the same instant, and otherwise with its offset. */
export function writeInstant(instant: Date, zone: string): string {
  const local = DateTime.fromJSDate(instant, { zone });
  const wallClock = local.toFormat('yyyy-MM-dd HH:mm', { locale: 'en' });
  const isExact = parseInstant(wallClock, zone)?.getTime() === instant.getTime();
  return isExact ? wallClock : (local.toISO() ?? instant.toISOString());
}
