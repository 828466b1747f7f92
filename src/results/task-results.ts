import type { Localized } from '../evaluation/language.js';
import type { Label, Question, RunResponse, Unit } from '../evaluation/model.js';
import type { Notice, QuestionScore, Score } from '../evaluation/scores.js';
import type { Run } from '../runs/run.entity.js';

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
  standing: Run['standing'];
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

/** A task's figures at one moment, without any detail by question. A publication stores it as it is. */
export interface Ranking {
  id: string;
  title: string;
  rehearsal: boolean;
  units: Unit[];
  credit: Label[];
  runs: RunResults[];
  alwaysYes: number | null;
  notices: Notice[];
  withdrawn: { id: string; reason: string }[];
  ruleChanges: RuleChange[];
}

export interface ResponseVerdict {
  unit: Unit;
  label: Label | null;
  /** On a list, it names the same thing as an earlier response, and earns nothing more. */
  repeats: boolean;
}

export interface JudgedLine extends Omit<RunResponse, 'score'> {
  verdicts: ResponseVerdict[];
}

export interface RunContent {
  byQuestion: QuestionScore[];
  responses: JudgedLine[];
}

export type ScoredQuestion = Pick<Question, 'id' | 'type' | 'text'>;

/** What lies behind a ranking. It is large, and loaded only for the runs that are opened. */
export interface Detail {
  /** Without the withdrawn ones. */
  questions: ScoredQuestion[];
  runs: Map<string, RunContent>;
}

export type DetailLevel = 'scores' | 'responses';

/** Each item's verdict under a digest of the item, to count those that change. */
export type VerdictDigest = Record<string, string>;

export interface ScoredTask extends Detail {
  ranking: Ranking;
  verdicts: VerdictDigest;
}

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

export function lacksVerdicts({ runs }: Ranking): boolean {
  return runs.some(
    ({ standing, scores }) =>
      standing !== 'disqualified' && scores.some((score) => score.provisional || score.upper !== score.value),
  );
}
