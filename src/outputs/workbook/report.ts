import type { JudgmentDiagnostics } from '../../kinds/qa/analysis/diagnostics.js';
import type { JudgedQuestion, JudgedRun } from '../../evaluation/judged-task.js';
import type { Localized } from '../../evaluation/language.js';
import type { Judgment, Label, QuestionType, Unit } from '../../evaluation/model.js';
import type { Standing } from '../../evaluation/ranking.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import type { Judging, TaskSetup } from '../../evaluation/rules.js';
import type { MeasureInfo, QuestionScore, Score } from '../../evaluation/scores.js';
import type { Agreement } from '../../evaluation/statistics/agreement.js';
import type { Significance } from '../../evaluation/statistics/significance.js';

export interface ExportedRun {
  id: string;
  name: string;
  team: string | null;
  /** Official unless it says otherwise. The other runs are not ranked. */
  standing?: Standing;
  standingReason?: string | null;
  uploadedByOrganizer?: boolean;
  uploadReason?: string | null;
  /** What the other readers see in place of its name. */
  pseudonym?: string | null;
  scores: Score[];
  /** Empty when the reader may not see this run's detail. */
  byQuestion: QuestionScore[];
}

/** What lies behind the scores of the runs that the reader may open. */
export interface ExportedJudgments {
  setup: TaskSetup;
  questions: readonly JudgedQuestion[];
  runs: readonly JudgedRun[];
  /** By question. */
  judgments: ReadonlyMap<string, readonly Judgment[]>;
  /** Judges name classes after every team's answers. */
  showsClasses: boolean;
}

/** A vote, as it concerns one run. */
export interface ExportedVote {
  question: string;
  run: string;
  against: string | null;
  /** Null for a decision. */
  judge: string | null;
  what: Localized;
}

export interface ExportedTask {
  id: string;
  /** By default, labels. */
  judging?: Judging;
  title?: string;
  credit: Label[];
  units: Unit[];
  measures: readonly MeasureInfo[];
  questions: { id: string; type: QuestionType; text: string }[];
  runs: ExportedRun[];
  /** Shown beside the yes/no results when it is known. */
  alwaysYes?: number | null;
  significance?: Significance;
  kindTables?: ResultTable[];
  votes?: ExportedVote[];
  agreement?: Agreement[];
  judged?: ExportedJudgments;
  diagnostics?: JudgmentDiagnostics;
}

export interface Remark {
  subject: string;
  detail: string;
}

export interface ExportedResults {
  title: string;
  /** Where the figures come from: live or a publication, and when. */
  provenance: Localized;
  /** What a reader must know of these figures, in the language of the workbook. */
  remarks?: Remark[];
  /** How a judge is shown. By default, as the judgments name them. */
  judgeName?: (judge: string) => string;
  tasks: ExportedTask[];
}
