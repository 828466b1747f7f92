import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { describeExternal } from '../evaluation/external.js';
import { valueAt } from '../evaluation/field-changes.js';
import type { Localized } from '../evaluation/language.js';
import { kindOf } from '../kinds/index.js';
import { fieldsOf, fieldText } from '../kinds/fields.js';
import { RULES, TARGET_MIX } from '../kinds/rules.js';
import { describeBoard } from './board-rules.js';
import type { Campaign } from './campaign.entity.js';
import { describeSampleRule } from './sample-rules.js';
import type { Task } from './task.entity.js';

interface Setting<Subject> extends Localized {
  /** Null when it is not set. */
  of: (subject: Subject, language: keyof Localized) => string | number | boolean | null;
  /** Too long, or too obscure, to quote. */
  unquoted?: true;
}

/** One for each field of a schema, which starts at `within` in the task. */
function settingsIn(schema: z.ZodObject, within: string[] = []): Setting<Task>[] {
  return fieldsOf(schema, within).map((field) => ({
    ...(field.name ?? field.title),
    of: (task) => fieldText(field, valueAt(task, field.path)),
  }));
}

const CAMPAIGN_SETTINGS: Setting<Campaign>[] = [
  { en: 'title', fr: 'titre', of: ({ title }) => title },
  { en: 'description', fr: 'description', of: ({ description }) => description, unquoted: true },
  { en: 'language', fr: 'langue', of: ({ language }) => language },
  { en: 'time zone', fr: 'fuseau horaire', of: ({ timezone }) => timezone },
  { en: 'registration', fr: 'inscriptions', of: ({ registration }) => registration },
  { en: 'public home page', fr: 'page d’accueil publique', of: ({ home }) => home.public ?? false },
  { en: 'tagline', fr: 'accroche', of: ({ home }) => home.tagline ?? null, unquoted: true },
  { en: 'organizers', fr: 'organisateurs', of: ({ home }) => home.organizers ?? null, unquoted: true },
  { en: 'rules of participation', fr: 'règlement', of: ({ home }) => home.rules ?? null, unquoted: true },
  { en: 'citation', fr: 'citation', of: ({ home }) => home.citation ?? null, unquoted: true },
  { en: 'public guidelines', fr: 'consignes publiques', of: ({ home }) => home.guidelines?.join(', ') ?? null },
];

const TASK_SETTINGS: Setting<Task>[] = [
  { en: 'title', fr: 'titre', of: ({ title }) => title },
  { en: 'description', fr: 'description', of: ({ description }) => description, unquoted: true },
  { en: 'position', fr: 'position', of: ({ position }) => position + 1 },
  { en: 'kind', fr: 'genre', of: ({ kind }) => kind },
  { en: 'guidelines', fr: 'consignes', of: ({ guidelines }) => guidelines, unquoted: true },
  { en: 'corpus licence', fr: 'licence du corpus', of: ({ licence }) => licence, unquoted: true },
  { en: 'corpus', fr: 'corpus', of: ({ corpusId }) => corpusId, unquoted: true },
  { en: 'external corpus', fr: 'corpus externe', of: ({ externalCorpus }) => externalCorpus },
  { en: 'rehearsal', fr: 'répétition', of: ({ rehearsal }) => rehearsal },
  ...settingsIn(z.object({ targetMix: TARGET_MIX, rules: RULES })),
  { en: 'model as second judge', fr: 'modèle second juge', of: ({ rules }) => rules.judging.second ?? null },
  { en: 'model for a second look', fr: 'modèle du réexamen', of: ({ rules }) => rules.judging.secondLook ?? null },
  { en: 'sample', fr: 'échantillon', of: (task, language) => describeSampleRule(task)[language] },
  { en: 'ranking measure', fr: 'mesure de classement', of: ({ rules }) => rules.measure ?? null },
  { en: 'released columns', fr: 'colonnes diffusées', of: ({ rules }) => rules.released?.join(', ') ?? null },
  { en: 'series', fr: 'série', of: ({ rules }) => rules.series ?? null },
  { en: 'leaderboard', fr: 'classement en direct', of: (task, language) => describeBoard(task)[language] },
  { en: 'external measures', fr: 'mesures externes', of: ({ rules }, language) => describeExternal(rules, language) },
  { en: 'scorer', fr: 'correcteur', of: ({ rules }) => rules.external?.scorer ?? false },
  {
    en: 'scorer’s output shown',
    fr: 'sortie du correcteur montrée',
    of: ({ rules }) => rules.external?.showOutput ?? false,
  },
  { en: 'corpus release', fr: 'diffusion du corpus', of: ({ corpusAt }) => corpusAt?.toISOString() ?? null },
  { en: 'question release', fr: 'diffusion des questions', of: (task) => task.questionsAt?.toISOString() ?? null },
  { en: 'deadline', fr: 'date limite', of: ({ deadlineAt }) => deadlineAt?.toISOString() ?? null },
];

function changesOf<Subject>(settings: Setting<Subject>[], before: Subject, after: Subject): Localized | null {
  const changed = settings.filter(({ of }) => !isDeepStrictEqual(of(before, 'en'), of(after, 'en')));
  if (changed.length === 0) return null;
  const list = (language: keyof Localized, yes: string, no: string): string[] =>
    changed.map((setting) => {
      const show = (subject: Subject): string => {
        const value = setting.of(subject, language);
        return typeof value === 'boolean' ? (value ? yes : no) : String(value ?? '–');
      };
      return setting.unquoted ? setting[language] : `${setting[language]} (${show(before)} → ${show(after)})`;
    });
  return {
    en: `Settings changed: ${list('en', 'yes', 'no').join('; ')}`,
    fr: `Réglages modifiés : ${list('fr', 'oui', 'non').join(' ; ')}`,
  };
}

/** For the audit log; null when nothing differs. */
export function campaignChanges(before: Campaign, after: Campaign): Localized | null {
  return changesOf(CAMPAIGN_SETTINGS, before, after);
}

export function taskChanges(before: Task, after: Task): Localized | null {
  const ofKind = settingsIn(kindOf(after.kind).settings, ['rules', 'settings']);
  return changesOf([...TASK_SETTINGS, ...ofKind], before, after);
}
