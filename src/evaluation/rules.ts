import type { Language } from './language.js';
import type { Label, QuestionType, Unit } from './model.js';

/** Kept apart from the kinds themselves, which the command's start-up and the reader of campaign.yaml must not load. */
export const KIND_IDS = [
  'qa',
  'pairwise',
  'decomposed',
  'probes',
  'text',
  'classification',
  'longform',
  'rating',
  'retrieval',
  'external',
] as const;
export type KindId = (typeof KIND_IDS)[number];
export const DEFAULT_KIND: KindId = 'qa';

/** What people do in a task: label items, fill in ballots, or nothing, when its key is enough. */
export const JUDGINGS = ['labels', 'ballots', 'none'] as const;
export type Judging = (typeof JUDGINGS)[number];

/** A list holds texts, or records whose fields only its kind knows. */
export type Settings = Record<string, string | number | (string | object)[]>;

export const RESOLVE_RULES = ['adjudicate', 'majority', 'any', 'all'] as const;
export type ResolveRule = (typeof RESOLVE_RULES)[number];

export const MATCHING_RULES = ['exact', 'loose'] as const;
export type MatchingRule = (typeof MATCHING_RULES)[number];

export const PASSAGE_CHECKS = ['error', 'warn'] as const;
export type PassageCheck = (typeof PASSAGE_CHECKS)[number];

export const SPECIALIST_DUTIES = ['all', 'disputes'] as const;
export type SpecialistDuty = (typeof SPECIALIST_DUTIES)[number];

/** The key gives every verdict, or accepts its matches first and leaves the rest to people. */
export const KEY_RULES = ['first', 'only'] as const;
export type KeyRule = (typeof KEY_RULES)[number];

export const BOARD_AUDIENCES = ['participants', 'public'] as const;
export const BOARD_ROWS = ['best', 'latest', 'chosen'] as const;
export const BOARD_OPENINGS = ['with_task', 'after_results'] as const;

export interface Leaderboard {
  audience: (typeof BOARD_AUDIENCES)[number];
  /** Which of a team's runs stands for it. */
  show: (typeof BOARD_ROWS)[number];
  /** After the results, it ranks the later runs, and the task itself is a hidden test. */
  opens: (typeof BOARD_OPENINGS)[number];
  /** A team's uploads in one day of the campaign's time zone. */
  perDay: number;
  total: number;
  /** The model whose labels score a live board, in place of people's. */
  grader?: string;
}

/** Its limits also hold for the later runs of a task that has no leaderboard. */
export const DEFAULT_LEADERBOARD: Leaderboard = {
  audience: 'participants',
  show: 'best',
  opens: 'with_task',
  perDay: 5,
  total: 100,
};

/** A measure that the organizer computes outside Palmares. */
export interface ExternalMeasure {
  name: string;
  title?: string;
  lowerIsBetter?: boolean;
}

export interface ExternalRules {
  measures: ExternalMeasure[];
  /** Accepted runs wait for `palmares scorer`. */
  scorer: boolean;
  /** Teams may read what its program prints on their runs. */
  showOutput: boolean;
}

export interface JudgingRules {
  judges: number;
  /** With one or more, the adjudicator is a specialist too. */
  specialists: number;
  /** Whether they sit among the judges of every item, or only settle those that are referred or disputed. */
  specialistsFor: SpecialistDuty;
  resolve: ResolveRule;
  matching: MatchingRule;
  /** Without it, people give every verdict. */
  key?: KeyRule;
  /** The name of the model that stands in for the second judge where it agrees with the first. */
  second?: string;
  /** The name of the model whose contradictions are offered to the adjudicator. */
  secondLook?: string;
}

/** People judge the questions in a random order, and scores are estimated from those that are settled. */
export interface SampleRules {
  /** Its labels narrow the estimates. */
  model: string | null;
}

export interface TaskRules {
  units: Unit[];
  runsPerTeam: number;
  maxAnswers: Record<QuestionType, number>;
  maxPassage: number;
  passageCheck: PassageCheck;
  credit: Label[];
  judging: JudgingRules;
  sample?: SampleRules;
  /** The name of the measure that ranks the runs, if it is not the kind's first. */
  measure?: string;
  /** The further columns of a question that teams get. */
  released?: string[];
  leaderboard?: Leaderboard;
  /** The tasks of a campaign that have the same one share their corpus and most of their rules. */
  series?: string;
  external?: ExternalRules;
  /** Those of its kind. Question answering has none. */
  settings?: Settings;
}

/** EQueR's rules. Without a corpus there are no passages to judge. */
export function defaultRules(hasCorpus: boolean): TaskRules {
  return {
    units: hasCorpus ? ['answer', 'passage'] : ['answer'],
    runsPerTeam: 2,
    maxAnswers: { factual: 5, definition: 5, yesno: 1, list: 20 },
    maxPassage: 250,
    passageCheck: 'error',
    credit: ['correct'],
    judging: { judges: 2, specialists: 0, specialistsFor: 'all', resolve: 'adjudicate', matching: 'exact' },
  };
}

/** All that the pure functions know of a task. */
export interface TaskSetup {
  rules: TaskRules;
  language: Language;
  /** Whether responses cite a document, which is then part of each item. */
  hasDocuments: boolean;
}
