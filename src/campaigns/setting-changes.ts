import { isDeepStrictEqual } from 'node:util';
import type { Localized } from '../evaluation/language.js';
import { kindOf } from '../kinds/index.js';
import { settingText } from '../kinds/settings.js';
import type { Campaign } from './campaign.entity.js';
import type { Task } from './task.entity.js';

interface Setting<Subject> extends Localized {
  /** Null when it is not set. */
  of: (subject: Subject) => string | number | boolean | null;
  /** Too long, or too obscure, to quote. */
  unquoted?: true;
}

const byType = (counts: Task['targetMix']): string | null =>
  counts && `factual ${counts.factual}, list ${counts.list}, definition ${counts.definition}, yesno ${counts.yesno}`;

const CAMPAIGN_SETTINGS: Setting<Campaign>[] = [
  { en: 'title', fr: 'titre', of: ({ title }) => title },
  { en: 'description', fr: 'description', of: ({ description }) => description, unquoted: true },
  { en: 'language', fr: 'langue', of: ({ language }) => language },
  { en: 'time zone', fr: 'fuseau horaire', of: ({ timezone }) => timezone },
];

const TASK_SETTINGS: Setting<Task>[] = [
  { en: 'title', fr: 'titre', of: ({ title }) => title },
  { en: 'position', fr: 'position', of: ({ position }) => position + 1 },
  { en: 'kind', fr: 'genre', of: ({ kind }) => kind },
  { en: 'guidelines', fr: 'consignes', of: ({ guidelines }) => guidelines, unquoted: true },
  { en: 'corpus licence', fr: 'licence du corpus', of: ({ licence }) => licence, unquoted: true },
  { en: 'corpus', fr: 'corpus', of: ({ corpusId }) => corpusId, unquoted: true },
  { en: 'rehearsal', fr: 'répétition', of: ({ rehearsal }) => rehearsal },
  { en: 'target mix', fr: 'répartition visée', of: ({ targetMix }) => byType(targetMix) },
  { en: 'units', fr: 'unités', of: ({ rules }) => rules.units.join(', ') },
  { en: 'runs per team', fr: 'runs par équipe', of: ({ rules }) => rules.runsPerTeam },
  { en: 'most answers', fr: 'réponses au plus', of: ({ rules }) => byType(rules.maxAnswers) },
  { en: 'longest passage', fr: 'longueur des passages', of: ({ rules }) => rules.maxPassage },
  { en: 'passage check', fr: 'contrôle des passages', of: ({ rules }) => rules.passageCheck },
  { en: 'credited labels', fr: 'étiquettes créditées', of: ({ rules }) => rules.credit.join(', ') },
  { en: 'judges', fr: 'juges', of: ({ rules }) => rules.judging.judges },
  { en: 'specialists', fr: 'spécialistes', of: ({ rules }) => rules.judging.specialists },
  { en: 'specialists for', fr: 'spécialistes pour', of: ({ rules }) => rules.judging.specialistsFor },
  { en: 'disagreements', fr: 'désaccords', of: ({ rules }) => rules.judging.resolve },
  { en: 'matching', fr: 'appariement', of: ({ rules }) => rules.judging.matching },
  { en: 'corpus release', fr: 'diffusion du corpus', of: ({ corpusAt }) => corpusAt?.toISOString() ?? null },
  { en: 'question release', fr: 'diffusion des questions', of: (task) => task.questionsAt?.toISOString() ?? null },
  { en: 'deadline', fr: 'date limite', of: ({ deadlineAt }) => deadlineAt?.toISOString() ?? null },
];

function changesOf<Subject>(settings: Setting<Subject>[], before: Subject, after: Subject): Localized | null {
  const changed = settings.filter(({ of }) => !isDeepStrictEqual(of(before), of(after)));
  if (changed.length === 0) return null;
  const list = (language: keyof Localized, yes: string, no: string): string[] =>
    changed.map((setting) => {
      const show = (subject: Subject): string => {
        const value = setting.of(subject);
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
  const ofKind = kindOf(after.kind).settings.map(({ key, title }): Setting<Task> => ({
    ...title,
    of: ({ rules }) => settingText(rules, key),
  }));
  return changesOf([...TASK_SETTINGS, ...ofKind], before, after);
}
