import { catalog, error, excerpt, quoteEn, quoteFr } from './catalog.js';

export const DATE_PROBLEMS = catalog({
  'invalid-date': error((text: string) => ({
    en: `${quoteEn(text)} is not a date and time of the calendar. Write it like 2027-02-08 23:59.`,
    fr: `${quoteFr(text)} n’est pas une date et une heure du calendrier. Écrivez par exemple 2027-02-08 23:59.`,
  })),
  'ambiguous-date': error((text: string, dayFirst: string, monthFirst: string) => ({
    en: `${quoteEn(text)} could start with the day or with the month. Write ${dayFirst} or ${monthFirst} (year, month, day).`,
    fr: `${quoteFr(text)} peut commencer par le jour ou par le mois. Écrivez ${dayFirst} ou ${monthFirst} (année, mois, jour).`,
  })),
  'two-digit-year': error((text: string) => ({
    en: `${quoteEn(text)} has a two-digit year, which could be a day. Write all four digits, like 2027-02-08.`,
    fr: `${quoteFr(text)} a une année à deux chiffres, qui pourrait être un jour. Écrivez les quatre chiffres, comme 2027-02-08.`,
  })),
  'wrong-weekday': error((text: string) => ({
    en: `In ${quoteEn(text)}, the date does not fall on that day of the week. Correct one or the other.`,
    fr: `Dans ${quoteFr(text)}, la date ne tombe pas ce jour de la semaine. Corrigez l’un ou l’autre.`,
  })),
  'ambiguous-midnight': error((text: string) => ({
    en: `${quoteEn(text)} could be the start or the end of that day. Write 00:00 or 23:59.`,
    fr: `${quoteFr(text)} peut désigner le début ou la fin de cette journée. Écrivez 00:00 ou 23:59.`,
  })),
  'ambiguous-zone': error((zone: string) => ({
    en: `${quoteEn(zone)} is not one time zone: abbreviations vary with the country and the season. Write a zone (Europe/Paris), an offset (+01:00), UTC or AoE.`,
    fr: `${quoteFr(zone)} ne désigne pas un fuseau précis : les abréviations varient selon le pays et la saison. Écrivez un fuseau (Europe/Paris), un décalage (+01:00), UTC ou AoE.`,
  })),
  'skipped-time': error((text: string, zone: string) => ({
    en: `${quoteEn(text)} does not exist in ${excerpt(zone)}, where the clocks go forward then. Choose a time before or after the change.`,
    fr: `${quoteFr(text)} n’existe pas dans le fuseau ${excerpt(zone)}, où l’on avance alors l’heure. Choisissez une heure avant ou après le changement.`,
  })),
  'repeated-time': error((text: string, zone: string, choices: readonly string[]) => ({
    en: `${quoteEn(text)} happens twice in ${excerpt(zone)}, where the clocks go back then. Write ${choices.join(' or ')}.`,
    fr: `${quoteFr(text)} a lieu deux fois dans le fuseau ${excerpt(zone)}, où l’on recule alors l’heure. Écrivez ${choices.join(' ou ')}.`,
  })),
});
