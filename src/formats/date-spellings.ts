import { DateTime, Info } from 'luxon';
import type { Finding } from './messages/catalog.js';
import { DATE_PROBLEMS } from './messages/dates.js';

/** What a text says, before any zone is applied. */
export interface WrittenDate {
  /** The wall clock, held in UTC. */
  clock: DateTime;
  hasTime: boolean;
  /** What follows the time. */
  zone: string;
}

const LOCALES = [{ locale: 'en' }, { locale: 'fr' }];

const YEAR = String.raw`(?<year>\d{4}|\d\d(?! ?[:h]))(?!\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:er|st|nd|rd|th)?`;
const DAYS = [
  String.raw`(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?!\d)`,
  String.raw`(?<day>\d\d?)(?<mark>[-/.])(?<month>\d\d?)\k<mark>${YEAR}(?<yearLast>)`,
  String.raw`${DAY}[ -](?:of )?(?<name>[a-z]+)\.?,?[ -]${YEAR}`,
  String.raw`(?<name>[a-z]+)\.? ${DAY},? ${YEAR}`,
].map((day) => new RegExp(String.raw`^(?:le )?(?:(?<weekday>[a-z]+)\.?,? )??${day}(?<rest>.*)$`, 'i'));
const TIME =
  /^(?:T|,? (?:a |at |- )?)(?:(?<word>noon|midi|midnight|minuit)|(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?| ?h(?: ?(?<frenchMinute>\d\d))?|(?= ?[ap]\.?m))(?: ?(?<half>[ap])\.?m\.?(?![a-z]))?)(?<zone>.*)$/i;
const LONGEST_DATE = 120;

type Parts = Partial<Record<string, string>>;

const withoutAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

/** From 1, or NaN unless the word starts the name of exactly one month or weekday: "jui" is both juin and juillet. */
function numberOf(word: string, unit: 'months' | 'weekdays'): number {
  const startsName = (name: string): boolean => withoutAccents(name).toLowerCase().startsWith(word.toLowerCase());
  const lists = LOCALES.map((locale) => Info[unit]('long', locale));
  const numbers = new Set(lists.flatMap((names) => names.flatMap((name, at) => (startsName(name) ? at + 1 : []))));
  return word.length >= 3 && numbers.size === 1 ? Number([...numbers][0]) : NaN;
}

export function readSpelling(text: string): WrittenDate | Finding {
  if (text.length > LONGEST_DATE) return DATE_PROBLEMS['invalid-date'](text);
  const plain = withoutAccents(text).replace(/[−–]/g, '-').replace(/\s+/g, ' ').trim();
  const parts: Parts | undefined = DAYS.map((pattern) => pattern.exec(plain)?.groups).find(Boolean);
  if (!parts) return DATE_PROBLEMS['invalid-date'](text);
  const day = dayOf(parts, text);
  if ('code' in day) return day;

  const { rest = '' } = parts;
  const time: Parts | undefined = TIME.exec(rest)?.groups;
  if (!time) {
    // Without a space, "2027-02-08-12" would pass for an offset.
    return /^($|,? )/.test(rest) ? { clock: day, hasTime: false, zone: rest } : DATE_PROBLEMS['invalid-date'](text);
  }
  const clock = atTime(day, time, text);
  return 'code' in clock ? clock : { clock, hasTime: true, zone: time.zone ?? '' };
}

function dayOf(parts: Parts, text: string): DateTime | Finding {
  if (parts.year?.length === 2) return DATE_PROBLEMS['two-digit-year'](text);
  const year = Number(parts.year);
  const day = Number(parts.day);
  const month = parts.name === undefined ? Number(parts.month) : numberOf(parts.name, 'months');
  const weekday = parts.weekday === undefined ? null : numberOf(parts.weekday, 'weekdays');
  if (year < 1900 || Number.isNaN(month) || Number.isNaN(weekday)) return DATE_PROBLEMS['invalid-date'](text);

  const readings = [DateTime.utc(year, month, day)];
  // With dots, the day comes first in every country.
  if (parts.yearLast !== undefined && parts.mark !== '.' && day !== month)
    readings.push(DateTime.utc(year, day, month));
  const [date, other] = readings.filter((reading) => reading.isValid);
  if (!date) return DATE_PROBLEMS['invalid-date'](text);
  if (other) return DATE_PROBLEMS['ambiguous-date'](text, date.toISODate(), other.toISODate());
  return weekday === null || weekday === date.weekday ? date : DATE_PROBLEMS['wrong-weekday'](text);
}

function atTime(day: DateTime, time: Parts, text: string): DateTime | Finding {
  if (time.word)
    return /^(noon|midi)$/i.test(time.word) ? day.set({ hour: 12 }) : DATE_PROBLEMS['ambiguous-midnight'](text);
  const written = Number(time.hour);
  const minutes = Number(time.minute ?? time.frenchMinute ?? 0);
  const seconds = Number(time.second ?? 0);
  const milliseconds = Number((time.fraction ?? '').padEnd(3, '0').slice(0, 3));
  const half = time.half?.toLowerCase();
  const onTheHour = minutes + seconds + milliseconds === 0;
  if (half === 'a' && written === 12 && onTheHour) return DATE_PROBLEMS['ambiguous-midnight'](text);
  const hourExists = half ? written >= 1 && written <= 12 : written < 24 || (written === 24 && onTheHour);
  if (!hourExists || minutes > 59 || seconds > 59) return DATE_PROBLEMS['invalid-date'](text);
  const hours = half ? (written % 12) + (half === 'p' ? 12 : 0) : written;
  return day.plus({ hours, minutes, seconds, milliseconds });
}
