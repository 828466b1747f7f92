import { DateTime } from 'luxon';
import { readInstant } from '../../formats/dates.js';
import { DATE_PROBLEMS } from '../../formats/messages/dates.js';
import { Refusal } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';

/** Reads a request's time, in the campaign's zone unless it has an offset. A day alone is refused. */
export function readTime(text: string, { timezone }: Campaign): Date {
  const read = readInstant(text, timezone);
  if ('code' in read) throw new Refusal(400, 'invalid-date', read.message);
  const year = read.instant.getUTCFullYear();
  if (read.hasTime && year >= 1970 && year <= 9999) return read.instant;
  throw new Refusal(400, 'invalid-date', DATE_PROBLEMS['invalid-date'](text).message);
}

/** For sentences, in either language: `2027-02-08 23:59:00 Europe/Paris`. */
export function showTime(time: Date | null, { timezone }: Pick<Campaign, 'timezone'>): string {
  return time ? `${DateTime.fromJSDate(time, { zone: timezone }).toFormat('yyyy-MM-dd HH:mm:ss')} ${timezone}` : '—';
}
