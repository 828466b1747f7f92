import { InvalidArgumentError, Option } from 'commander';
import type { Localized } from '../../evaluation/language.js';
import { KIND_IDS, type Settings } from '../../evaluation/rules.js';
import { parseCount } from '../../formats/values.js';
import { say } from '../output.js';

export function option(flags: string, description: Localized): Option {
  return new Option(flags, say(description));
}

export function count(text: string): number {
  const value = parseCount(text);
  if (value !== null) return value;
  throw new InvalidArgumentError(say({ en: 'Give a whole number, from 1.', fr: 'Donnez un entier, à partir de 1.' }));
}

export const json = (): Option => option('--json', { en: 'print one JSON object', fr: 'afficher un objet JSON' });

export const questions = (): Option =>
  option('--questions <file>', { en: 'the table of questions', fr: 'la table des questions' });

export const judgments = (): Option =>
  option('--judgments <file>', { en: 'the table of judgments', fr: 'la table des jugements' });

export const maxAnswers = (): Option =>
  option('--max-answers <n>', {
    en: 'answers allowed to a factual or definition question (default: 5)',
    fr: 'réponses permises par question factuelle ou de définition (par défaut : 5)',
  }).argParser(count);

export const kind = (): Option =>
  option('--kind <kind>', { en: 'the kind of task (default: qa)', fr: 'le genre de tâche (par défaut : qa)' }).choices(
    KIND_IDS,
  );

function setting(text: string, known: Settings = {}): Settings {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key !== undefined && value !== undefined) return { ...known, [key.trim()]: value };
  throw new InvalidArgumentError(
    say({ en: 'Write key=value, such as preset=claims.', fr: 'Écrivez clé=valeur, par exemple preset=claims.' }),
  );
}

export const settings = (): Option =>
  option('--set <key=value>', {
    en: 'a setting of the kind, or preset=NAME; it can be repeated',
    fr: 'un réglage du genre, ou preset=NOM ; peut être répété',
  }).argParser(setting);

/** What tells an offline command the kind of task, and its settings. */
export const kindOptions = (): Option[] => [
  kind(),
  settings(),
  option('--concepts <file>', {
    en: 'the table of concepts of decomposed problems',
    fr: 'la table des concepts de problèmes par étapes',
  }),
  option('--nuggets <file>', {
    en: 'the table of nuggets of long answers',
    fr: 'la table des pépites des réponses longues',
  }),
];
