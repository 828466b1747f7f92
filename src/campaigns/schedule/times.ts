import { DateTime } from 'luxon';
import { parseInstant } from '../../formats/dates.js';
import { Refusal } from '../../platform/refusal.js';
import type { Campaign } from '../campaign.entity.js';

/** Reads a request's time, in the campaign's zone unless it has an offset. A day alone is refused. */
export function readTime(text: string, { timezone }: Campaign): Date {
  const time = text.includes(':') ? parseInstant(text, timezone) : null;
  const year = time?.getUTCFullYear() ?? 0;
  if (time && year >= 1970 && year <= 9999) return time;
  throw new Refusal(400, 'invalid-date', {
    en: `"${text}" is not one precise time in ${timezone}. Write it like 2027-02-08 23:59, and avoid the hour when clocks change.`,
    fr: `« ${text} » n’est pas un instant précis dans le fuseau ${timezone}. Écrivez-le comme 2027-02-08 23:59, et évitez l’heure du changement d’heure.`,
  });
}

/** For sentences, in either language: `2027-02-08 23:59:00 Europe/Paris`. */
export function showTime(time: Date | null, { timezone }: Pick<Campaign, 'timezone'>): string {
  return time ? `${DateTime.fromJSDate(time, { zone: timezone }).toFormat('yyyy-MM-dd HH:mm:ss')} ${timezone}` : '—';
}
