import type { Language } from '../../../evaluation/language.js';
import type { AnswerKind } from './model.js';

const whole = (pattern: string, flags = 'giu'): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`, flags);

const YEAR = '(?:1\\d{3}|20\\d{2})';
const DIGITS = '\\d{1,3}(?:[\\s,]\\d{3})+(?:\\.\\d+)?|\\d+(?:[.,]\\d+)?';
const CAPITALISED = '\\p{Lu}[\\p{L}\\p{N}]*(?:-[\\p{L}\\p{N}]+)*';

const WORDS = {
  fr: {
    months: 'janvier|février|mars|avril|mai|juin|juillet|août|septembre|octobre|novembre|décembre',
    periods: '(?:[IVX]+|\\d+)(?:e|er|ème)\\ssiècle|années\\s\\d{2,4}|\\d+\\sav\\.\\sJ\\.-C',
    numbers:
      'deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize|vingts?|trente|quarante|cinquante|soixante|cents?|mille|\\p{L}+zaines?|centaines?|milliers?|millions?|milliards?',
    particles: "(?:de\\sla\\s|de\\sl['’]|d['’]|(?:de|du|des|von|van|le)\\s)",
    because: 'parce\\squ|car\\s|afin\\sd|pour\\s|en\\sraison\\sd|à\\scause\\sd|grâce\\s|suite\\s',
  },
  en: {
    months: 'January|February|March|April|May|June|July|August|September|October|November|December',
    periods: '\\d+(?:st|nd|rd|th)\\scentury|\\d{4}s|\\d+\\sBC',
    numbers:
      'two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\p{L}{3,5}teen|twenty|thirty|forty|fifty|sixty|hundred|thousand|million|billion',
    particles: '(?:(?:of|de|da|von|van)\\s)',
    because: 'because\\s|due\\sto\\s|in\\sorder\\sto\\s|so\\sthat\\s|thanks\\sto\\s',
  },
};

function patternsOf(language: Language): Record<Exclude<AnswerKind, 'phrase'>, RegExp> {
  const { months, periods, numbers, particles, because } = WORDS[language];
  const day = '\\d{1,2}(?:er|st|nd|rd|th)?';
  const amount = `(?:${DIGITS}|${numbers})`;
  const name = whole(`${CAPITALISED}(?:\\s${particles}?${CAPITALISED})*`, 'gu');
  return {
    year: whole(YEAR),
    date: whole(
      `(?:${months})\\s${day},\\s${YEAR}|${day}\\s(?:${months})(?:\\s\\d{3,4})?|(?:${months})\\s\\d{1,4}|${periods}|${YEAR}`,
    ),
    number: whole(`${amount}(?:[\\s-](?:${numbers}))*(?:\\s?[%€$]|\\s\\p{L}[\\p{L}²]+)?`),
    reason: new RegExp(`(?<!\\p{L})(?:${because})[^.,;:()]+`, 'giu'),
    name,
    person: name,
    place: name,
  };
}

/** What an answer of each kind looks like. */
export const PATTERNS = { fr: patternsOf('fr'), en: patternsOf('en') };
