import type { Reliability } from '../evaluation/analysis/reliability.js';
import type { Explanation, ItemColumn } from '../evaluation/explanation.js';
import type { JudgedQuestion, JudgedResponse, JudgedRun, JudgedTask } from '../evaluation/judged-task.js';
import type { BaseJudgment } from '../evaluation/judging.js';
import type { Label, Question, RunResponse, Unit } from '../evaluation/model.js';
import type { KindLayout } from '../evaluation/result-layout.js';
import type { TaskRules, TaskSetup } from '../evaluation/rules.js';
import type { ScoringInput } from '../evaluation/scores.js';

export interface ResponseVerdict {
  unit: Unit;
  label: Label | null;
  /** It names the same thing as an earlier response, and earns nothing more. */
  repeats: boolean;
  /** It is the first unit's verdict, which serves this unit too. */
  shared?: true;
}

/** Offsets in UTF-16 code units, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

/** The verdict on one of the parts of a response that judges grade apart. */
export interface PartVerdict {
  id: string;
  scale: string;
  statement: string | null;
  document: string | null;
  /** Where the statement stands in the response's text. */
  span: Span | null;
  minor: boolean;
  label: string | null;
  /** The words of the response that earn it. */
  evidence: string | null;
}

export interface ShownResponse extends Pick<RunResponse, 'extras'> {
  /** The response, in the words of its kind. */
  text: string | null;
  verdicts: ResponseVerdict[];
  parts?: PartVerdict[];
}

/** Counts on one run's responses, which the kind's own charts draw. It has further fields of the kind's choice. */
export type RunProfile = { run: string; unit: Unit };

/**
 * How a kind's results are shown. A publication stores what the kind's `judge` and `score` gave, and these functions
 * get it back in later versions too.
 */
export interface KindResults {
  /** `scored` also has the fields that the kind added to its scores. */
  layout(scored: Pick<TaskRules, 'units' | 'credit'>): KindLayout;
  /** Whether a run's page lists a response, where there are too many to list them all. */
  isListed?(judged: JudgedResponse, setup: TaskSetup): boolean;
  /** What a run's page shows of a response. `earlier` are the run's better-ranked responses to the question. */
  show(judged: JudgedResponse, earlier: readonly JudgedResponse[], question: Question, setup: TaskSetup): ShownResponse;
  /**
   * What a response's verdicts are about, and what they say. Publications compare them, to count those that changed.
   * The response may be a stored one, whose outcomes have lost their items.
   */
  verdictsOn(judged: JudgedResponse, question: Question, setup: TaskSetup): [subject: string, verdict: string][];
  /** Traces a run's verdicts on one question to their judgments. `itemExplainer` does most of this for any kind. */
  explainer(
    judged: JudgedQuestion,
    judgments: readonly BaseJudgment[],
    setup: TaskSetup,
  ): (run: JudgedRun) => Explanation[];
  /** What tells one item from another, in the sheet of judgments. */
  itemColumns(setup: TaskSetup, questions: readonly Question[]): ItemColumn[];

  /** A run's profiles depend on no other run. */
  profiles?(task: JudgedTask, setup: TaskSetup): RunProfile[];
  /**
   * Each part has a few questions, with all the runs in the same order. Keep only small values of it: the whole task
   * may not fit in memory. `teams` gives each run's team, by the run's id.
   */
  reliability?(
    parts: AsyncIterable<ScoringInput> | Iterable<ScoringInput>,
    teams: ReadonlyMap<string, string>,
  ): Promise<Reliability>;
}
