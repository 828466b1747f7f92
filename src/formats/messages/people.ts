import type { Localized } from '../../evaluation/language.js';
import { catalog, error, quoteEn, quoteFr, warning } from './catalog.js';

export const PEOPLE_PROBLEMS = catalog({
  'bad-address': error((text: string) => ({
    en: `${quoteEn(text)} is not an e-mail address. Write name@example.org, or Name <name@example.org>.`,
    fr: `${quoteFr(text)} n’est pas une adresse e-mail. Écrivez nom@example.org, ou Nom <nom@example.org>.`,
  })),
  'no-address': warning((name: string) => ({
    en: `${quoteEn(name)} has no address: you will pass the link on yourself.`,
    fr: `${quoteFr(name)} n’a pas d’adresse : vous lui transmettrez le lien vous-même.`,
  })),
  'repeated-address': error((address: string, line: number) => ({
    en: `${quoteEn(address)} is already on line ${line}, with the same role. Remove one of the two.`,
    fr: `${quoteFr(address)} figure déjà ligne ${line}, avec le même rôle. Supprimez l’une des deux.`,
  })),
  'repeated-name': error((name: string, line: number) => ({
    en: `${quoteEn(name)} is already on line ${line}, with the same role. Remove one of the two, or tell them apart.`,
    fr: `${quoteFr(name)} figure déjà ligne ${line}, avec le même rôle. Supprimez l’une des deux lignes, ou distinguez-les.`,
  })),
  'already-member': warning((who: string, position: Localized) => ({
    en: `${quoteEn(who)} is already a member (${position.en}).`,
    fr: `${quoteFr(who)} est déjà membre (${position.fr}).`,
  })),
  'already-invited': warning((who: string, position: Localized) => ({
    en: `${quoteEn(who)} already has an open invitation (${position.en}).`,
    fr: `${quoteFr(who)} a déjà une invitation en attente (${position.fr}).`,
  })),
  'similar-team': warning((team: string, other: string) => ({
    en: `${quoteEn(team)} is a new team, apart from ${quoteEn(other)}. If they are one team, spell them alike.`,
    fr: `${quoteFr(team)} est une nouvelle équipe, distincte de ${quoteFr(other)}. Si c’est la même, écrivez-la de la même façon.`,
  })),
  'bad-specialist': error((text: string) => ({
    en: `${quoteEn(text)} does not say whether this is a specialist. Write yes or no.`,
    fr: `${quoteFr(text)} ne dit pas s’il s’agit d’un spécialiste. Écrivez oui ou non.`,
  })),
  'specialist-unexpected': error((name: string) => ({
    en: `${quoteEn(name)} is neither a judge nor an adjudicator, and cannot be a specialist.`,
    fr: `${quoteFr(name)} n’est ni juge ni arbitre, et ne peut pas être spécialiste.`,
  })),
  'name-missing': error(() => ({ en: 'Give a name or an address.', fr: 'Indiquez un nom ou une adresse.' })),
  'unknown-role': error((text: string) => ({
    en: `${quoteEn(text)} is not a role. Write participant, judge, specialist judge, adjudicator or organizer.`,
    fr: `${quoteFr(text)} n’est pas un rôle. Écrivez participant, juge, juge spécialiste, arbitre ou organisateur.`,
  })),
  'team-missing': error((name: string) => ({
    en: `${quoteEn(name)} is a participant, and needs a team.`,
    fr: `${quoteFr(name)} a le rôle de participant : il lui faut une équipe.`,
  })),
  'team-unexpected': error((name: string) => ({
    en: `${quoteEn(name)} is not a participant, and takes no team.`,
    fr: `${quoteFr(name)} n’a pas le rôle de participant, et ne peut pas avoir d’équipe.`,
  })),
  'too-long': error((limit: number) => ({
    en: `A name, an address or a team has at most ${limit} characters.`,
    fr: `Un nom, une adresse ou une équipe compte au plus ${limit} caractères.`,
  })),
  'too-many-cells': error((limit: number) => ({
    en: `This row has more than ${limit} cells. The columns are name, address, role and team.`,
    fr: `Cette ligne a plus de ${limit} cellules. Les colonnes sont : nom, adresse, rôle, équipe.`,
  })),
  'too-many-people': error((limit: number) => ({
    en: `A list has at most ${limit} people. Split it.`,
    fr: `Une liste compte au plus ${limit} personnes. Découpez-la.`,
  })),
  'empty-list': error(() => ({ en: 'The list names nobody.', fr: 'La liste ne nomme personne.' })),
});
