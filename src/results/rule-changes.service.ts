import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { describeBoard } from '../campaigns/board-rules.js';
import { describeSampleRule } from '../campaigns/sample-rules.js';
import type { Task } from '../campaigns/task.entity.js';
import { type TaskChange, Tasks } from '../campaigns/tasks.service.js';
import { timelineOf } from '../campaigns/timeline.js';
import { describeExternal } from '../evaluation/external.js';
import type { Localized } from '../evaluation/language.js';
import { QUESTION_TYPES } from '../evaluation/model.js';
import { LABEL_NAMES, TYPE_NAMES, UNIT_NAMES } from '../outputs/workbook/wording.js';
import { kindOf } from '../kinds/index.js';
import { databaseNow, rows } from '../platform/database/sql.js';
import { iso } from '../platform/http/schemas.js';
import type { RuleChange } from './task-results.js';
import { fieldsOf, fieldText } from '../kinds/fields.js';

interface Rule {
  /** Its key in campaign.yaml. */
  key: string;
  name: Localized;
  value: Localized;
  /** The value is too long to quote, or means nothing to a reader. */
  unquoted?: boolean;
}

const plain = (value: string | number | null): Localized => ({ en: String(value ?? '—'), fr: String(value ?? '—') });

const GRADERS = {
  people: { en: 'people', fr: 'des personnes' },
  first: { en: 'the key, then people', fr: 'le corrigé, puis des personnes' },
  only: { en: 'the key alone', fr: 'le corrigé seul' },
};

function listed(words: Localized[]): Localized {
  const sorted = words.toSorted((a, b) => a.en.localeCompare(b.en));
  return { en: sorted.map(({ en }) => en).join(' + '), fr: sorted.map(({ fr }) => fr).join(' + ') };
}

function rulesOf({ kind, rules, rehearsal, deadlineAt, extensions, judgingDepth, guidelines, corpusId }: Task): Rule[] {
  const rule = (key: string, en: string, fr: string, value: Localized): Rule => ({ key, name: { en, fr }, value });
  const { judges, specialists, specialistsFor, resolve, matching, second = null, secondLook = null } = rules.judging;
  const time = (instant?: string | null): Localized =>
    plain(instant?.replace(/T(\d\d:\d\d:\d\d).*/, ' $1 UTC') ?? null);
  // One team's extension is between that team and the organizers.
  const extended = extensions.find(({ teamId }) => teamId === null)?.deadline;
  return [
    rule('units', 'Units scored', 'Unités notées', listed(rules.units.map((unit) => UNIT_NAMES[unit]))),
    rule('runs_per_team', 'Runs per team', 'Runs par équipe', plain(rules.runsPerTeam)),
    ...QUESTION_TYPES.map((type) =>
      rule(
        `max_answers.${type}`,
        `Answers per question (${TYPE_NAMES[type].en})`,
        `Réponses par question (${TYPE_NAMES[type].fr})`,
        plain(rules.maxAnswers[type]),
      ),
    ),
    rule('max_passage', 'Length of a passage', 'Longueur d’un passage', plain(rules.maxPassage)),
    rule('passage_check', 'Check of passages', 'Contrôle des passages', plain(rules.passageCheck)),
    rule('credit', 'Credited verdicts', 'Verdicts crédités', listed(rules.credit.map((label) => LABEL_NAMES[label]))),
    rule('judging.key', 'Verdicts given by', 'Verdicts donnés par', GRADERS[rules.judging.key ?? 'people']),
    rule('measure', 'Ranking measure', 'Mesure de classement', plain(rules.measure ?? null)),
    rule('released', 'Released columns', 'Colonnes diffusées', plain(rules.released?.toSorted().join(', ') ?? null)),
    rule('judging.judges', 'Judges per item', 'Juges par élément', plain(judges)),
    rule('judging.specialists', 'Specialists per item', 'Spécialistes par élément', plain(specialists)),
    rule('judging.specialists_for', 'Specialists for', 'Spécialistes pour', plain(specialistsFor)),
    rule('judging.resolve', 'Rule for disagreements', 'Règle en cas de désaccord', plain(resolve)),
    rule('judging.matching', 'Matching of answers', 'Rapprochement des réponses', plain(matching)),
    rule('judging.second', 'Model as second judge', 'Modèle second juge', plain(second)),
    rule('judging.second_look', 'Model for a second look', 'Modèle du réexamen', plain(secondLook)),
    ...fieldsOf(kindOf(kind).settings).map((field) => ({
      key: `settings.${field.key}`,
      name: field.title,
      value: plain(fieldText(field, rules.settings?.[field.key])),
      unquoted: field.namesTeam,
    })),
    rule('sample', 'Judging on a sample', 'Jugement par échantillon', describeSampleRule({ rules })),
    rule('leaderboard', 'Leaderboard', 'Classement en direct', describeBoard({ rules })),
    rule('external.measures', 'External measures', 'Mesures externes', {
      en: describeExternal(rules, 'en') ?? '—',
      fr: describeExternal(rules, 'fr') ?? '—',
    }),
    rule('schedule.deadline', 'Deadline', 'Date limite', time(iso(deadlineAt))),
    rule('extension', 'Deadline extended for all', 'Date limite prolongée pour tous', time(extended)),
    rule('judging.depth', 'Last rank judged', 'Dernier rang jugé', plain(judgingDepth)),
    rule('rehearsal', 'Rehearsal', 'Répétition', rehearsal ? { en: 'yes', fr: 'oui' } : { en: 'no', fr: 'non' }),
    {
      ...rule('guidelines', 'The guidelines were edited', 'Les consignes ont été modifiées', plain(guidelines)),
      unquoted: true,
    },
    { ...rule('corpus', 'The corpus was replaced', 'Le corpus a été remplacé', plain(corpusId)), unquoted: true },
  ];
}

export async function ruleChangesOf(manager: EntityManager, task: Task): Promise<RuleChange[]> {
  const changes = await rows<Omit<RuleChange, 'changedAt'> & { changedAt: Date }>(
    manager,
    'SELECT changed_at AS "changedAt", rule, what FROM rule_changes WHERE task_id = $1 ORDER BY serial',
    [task.id],
  );
  return changes.map((change) => ({ ...change, changedAt: iso(change.changedAt) }));
}

/** Keeps every change made to a task's rules once teams could see its questions. */
@Injectable()
export class RuleChanges {
  constructor(tasks: Tasks) {
    tasks.changed.listen((manager, change) => this.record(manager, change));
    tasks.adjusted.listen((manager, change) => this.record(manager, change));
  }

  private async record(manager: EntityManager, { before, task }: Pick<TaskChange, 'before' | 'task'>): Promise<void> {
    const now = await databaseNow(manager);
    if (!timelineOf(before, now).questionsReleased) return;
    const former = new Map(rulesOf(before).map(({ key, value }) => [key, value]));
    for (const { key, name, value, unquoted } of rulesOf(task)) {
      const old = former.get(key);
      if (!old || old.en === value.en) continue;
      const quoted = { en: `${name.en}: ${old.en} → ${value.en}`, fr: `${name.fr} : ${old.fr} → ${value.fr}` };
      await rows(manager, 'INSERT INTO rule_changes (task_id, changed_at, rule, what) VALUES ($1, $2, $3, $4)', [
        task.id,
        now,
        key,
        JSON.stringify(unquoted ? name : quoted),
      ]);
    }
  }
}
