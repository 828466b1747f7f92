import type { TaskScope } from '../campaigns/scope.js';
import type { Localized } from '../evaluation/language.js';
import type { Label, RunResponse, ScoreUnit } from '../evaluation/model.js';
import { isRange, type RunStanding, type Standing } from '../evaluation/ranking.js';
import type { ResultTable } from '../evaluation/result-table.js';
import type { Judging } from '../evaluation/rules.js';
import type { SampleSummary } from '../evaluation/sampling/summary.js';
import type { MeasureInfo, Notice, Score } from '../evaluation/scores.js';
import type { Significance } from '../evaluation/statistics/significance.js';
import type { PartVerdict, ResponseVerdict, RunProfile } from '../kinds/kind-results.js';
import type { ExportedAgreement } from '../outputs/workbook/exported-results.js';

export const AUDIENCES = ['participants', 'public'] as const;
export const STAGES = ['preliminary', 'final'] as const;

export interface RunIdentity {
  id: string;
  name: string;
  teamId: string;
  team: string;
  baseline?: boolean;
  /** Given when the run is published. A baseline has none, and hides from nobody. */
  pseudonym: { name: string; team: string } | null;
}

export interface RunResults extends RunIdentity {
  standing: Standing;
  standingReason: string | null;
  /** An organizer uploaded it for the team, with the time at which it really came. */
  uploadedByOrganizer: boolean;
  uploadReason: string | null;
  scores: Score[];
}

export interface RuleChange {
  changedAt: string;
  rule: string;
  what: Localized;
}

/**
 * A task's figures at one moment, without any detail by question. A publication stores it as it is,
 * with the fields that the kind added to its scores.
 */
export interface Ranking {
  id: string;
  title: string;
  rehearsal: boolean;
  kind: string;
  judging: Judging;
  /** The tags whose scores anyone may see, however few questions have them. */
  openTags: string[];
  units: ScoreUnit[];
  credit: Label[];
  measures: readonly MeasureInfo[];
  runs: RunResults[];
  notices: Notice[];
  withdrawn: { id: string; reason: string }[];
  ruleChanges: RuleChange[];
  /** While a task that is judged on a sample has unsettled questions. */
  sample?: SampleSummary;
  /** What a model's labels did to these figures, if anything. */
  modelUse?: Localized[];
}

export type AppealState = 'possible' | 'waiting' | 'decided';

export interface JudgedLine extends Omit<RunResponse, 'score'> {
  /** The response, in the words of its kind. */
  text: string | null;
  /** `appeal` is for its team, during an appeal window. */
  verdicts: (ResponseVerdict & { appeal?: AppealState })[];
  parts?: (PartVerdict & { appeal?: AppealState })[];
  /** For its team, during an appeal window: the judges' verdict on the response as a whole. */
  judged?: { label: string; appeal?: AppealState };
}

/** What takes all the runs or all the judgments to compute, and shows none of them. */
export interface Analysis {
  significance: Significance;
  profiles: RunProfile[];
  kindTables: ResultTable[];
  agreement: ExportedAgreement[];
}

export type RankingStatistics = Omit<Analysis, 'agreement'>;

/** On what terms a task was published. */
export interface Terms {
  number: number;
  publishedAt: Date;
  audience: (typeof AUDIENCES)[number];
  anonymous: boolean;
  stage: (typeof STAGES)[number];
  appealsUntil: Date | null;
}

export function takesAppeals({ appealsUntil }: Terms, now: Date): boolean {
  return appealsUntil !== null && now < appealsUntil;
}

/** The names of the runs that count, and have no score in one of the organizer's own measures. */
export function lacksExternalScores({ runs }: Ranking): string[] {
  const isMissing = ({ external, subset, value }: Score): boolean =>
    external === true && subset === 'all' && value === null;
  const counted = runs.filter(({ standing }) => standing !== 'disqualified' && standing !== 'later');
  return counted.flatMap(({ name, scores }) => (scores.some(isMissing) ? name : []));
}

export function lacksVerdicts({ runs }: Ranking): boolean {
  return runs.some(
    ({ standing, scores }) =>
      standing !== 'disqualified' &&
      standing !== 'later' &&
      scores.some((score) => score.provisional || isRange(score)),
  );
}

/**
 * Whether a task's questions are still a secret. Those of a campaign that was run elsewhere are not: it has teams' runs,
 * and no release to come.
 */
export function isUnderEmbargo({ task, timeline }: TaskScope, runs: readonly { standing: RunStanding }[]): boolean {
  if (timeline.questionsReleased) return false;
  return task.questionsAt !== null || runs.every(({ standing }) => standing === 'baseline');
}
