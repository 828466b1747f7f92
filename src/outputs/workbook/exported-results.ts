import type { Reliability } from '../../evaluation/analysis/reliability.js';
import type { ExplainedItem, ItemColumn } from '../../evaluation/explanation.js';
import type { Localized } from '../../evaluation/language.js';
import type { QuestionType, ScoreUnit } from '../../evaluation/model.js';
import type { Standing } from '../../evaluation/ranking.js';
import type { ResultLayout } from '../../evaluation/result-layout.js';
import type { ResultTable } from '../../evaluation/result-table.js';
import type { SampleSummary } from '../../evaluation/sampling/summary.js';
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
}

/** What lies behind the scores of the runs that the reader may open. */
export interface ExportedJudgments {
  columns: ItemColumn[];
  /** False where judgments are averaged. */
  hasVerdicts: boolean;
  /** Made one question at a time, since all of them together are large. */
  items: () => AsyncIterable<ExplainedItem>;
}

/** `unit` is a scale's id. A row without that scale's title is about a unit of the task. */
export type ExportedAgreement = Agreement<string> & { title?: Localized };

/** All that a table of rankings needs. */
export interface RankedTask {
  id: string;
  title?: string;
  layout: ResultLayout;
  units: ScoreUnit[];
  measures: readonly MeasureInfo[];
  runs: ExportedRun[];
  sample?: SampleSummary;
  significance?: Significance;
  agreement?: ExportedAgreement[];
}

export interface ExportedTask extends RankedTask {
  questions: { id: string; type: QuestionType; text: string }[];
  /** Asked for once a run, one run at a time. It is empty when the reader may not see the run's detail. */
  byQuestion(runId: string): QuestionScore[] | Promise<QuestionScore[]>;
  kindTables?: ResultTable[];
  judgments?: ExportedJudgments;
  /** Only for an organizer's live figures, which also get the difficulty of the questions. */
  diagnostics?: Reliability;
}

export type JudgeNamer = (judge: string) => string;

export interface Remark {
  subject: string;
  detail: string;
}

export interface ExportedResults<Task = ExportedTask> {
  title: string;
  /** Where the figures come from: live or a publication, and when. */
  provenance: Localized;
  /** What a reader must know of these figures, in the language of the workbook. */
  remarks?: Remark[];
  /** How a judge is shown. By default, as the judgments name them. */
  judgeName?: JudgeNamer;
  tasks: Task[];
}
