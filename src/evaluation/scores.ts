import type { JudgedQuestion } from './judged-task.js';
import type { BaseItem, BaseJudgment } from './judging.js';
import type { LabelFormula, LabelSets } from './label-scores.js';
import type { Localized } from './language.js';
import { asVerdicts, type ModelLabel } from './model-labels.js';
import type { Question, RunResponse, ScoreUnit } from './model.js';
import type { TaskSetup } from './rules.js';

export const LENIENT_SUFFIX = '_lenient';
export const isLenient = (measure: string): boolean => measure.endsWith(LENIENT_SUFFIX);

export const MEASURE_ROLES = ['main', 'headline', 'other'] as const;

export interface MeasureInfo {
  name: string;
  title: Localized;
  definition: Localized;
  /** The first main measure ranks the runs. Headline ones stand beside the main ones; the others come on request. */
  role: (typeof MEASURE_ROLES)[number];
  /** Such as an error rate. */
  lowerIsBetter?: true;
  /** The lowest and the highest value that it can have over a whole task, if they are not 0 and 1. */
  span?: { from: number; to: number };
  /** The organizer computes it, outside Palmares. */
  external?: true;
  /** It is main only because the rules rank by it. */
  promoted?: true;
}

export const lowerIsBetter = (info: MeasureInfo): MeasureInfo => ({ ...info, lowerIsBetter: true });

/** A score as `rankBy` takes it: the higher, the better. */
export function merit(info: Pick<MeasureInfo, 'lowerIsBetter'> | undefined, value?: number | null): number | null {
  if (value === undefined || value === null) return null;
  return info?.lowerIsBetter ? -value : value;
}

/** Makes the named measure the first main one, with its lenient form. */
export function rankedBy(measures: readonly MeasureInfo[], name: string | undefined): readonly MeasureInfo[] {
  if (name === undefined) return measures;
  const isNamed = (info: MeasureInfo): boolean => info.name === name || info.name === name + LENIENT_SUFFIX;
  const asMain = (info: MeasureInfo): MeasureInfo =>
    info.role === 'main' ? info : { ...info, role: 'main', promoted: true };
  return [...measures.filter(isNamed).map(asMain), ...measures.filter((info) => !isNamed(info))];
}

export interface RunInput {
  /** It only tells the runs apart in the output. */
  id: string;
  responses: readonly RunResponse[];
  /** It came after the campaign, and changes nothing for the other runs. */
  later?: boolean;
  /** It is scored, and judges are not asked about it. */
  disqualified?: boolean;
  team?: string;
  baseline?: boolean;
}

export interface ScoringInput<Judgment extends BaseJudgment = BaseJudgment> {
  setup: TaskSetup;
  questions: readonly Question[];
  runs: readonly RunInput[];
  judgments: readonly Judgment[];
  /** Apart from people's judgments. They move no score unless the rules name their model. */
  modelLabels?: readonly ModelLabel<Judgment['item']>[];
  /** Where items are planned: those that judges are asked about, whether or not they have a judgment. */
  planned?: readonly BaseItem[];
  /** The same questions, as judged with other runs and the same judgments. What those runs showed is kept. */
  before?: readonly JudgedQuestion[];
}

/** The task as if this model had given every verdict, and people none. An item that it did not label has no verdict. */
export function underModel({ modelLabels = [], before, ...input }: ScoringInput, model: string): ScoringInput {
  return { ...input, judgments: asVerdicts(modelLabels, model) };
}

export interface Score {
  unit: ScoreUnit;
  /** `mrr`, `accuracy`, `niap`... under the task's credited labels, unless it ends in `_lenient`. */
  measure: string;
  /** `all`, a question type, or `tag=value`. */
  subset: string;
  /** Counts the responses without a verdict as wrong. Null when there is nothing to measure. */
  value: number | null;
  /** The best that the responses without a verdict could give. */
  upper: number | null;
  questions: number;
  judgedShare: number | null;
  /** A judgment still to come could move the score out of its range. */
  provisional: boolean;
  external?: true;
  /** From a sample of so many questions: what judging everything would give, with its 95% interval. */
  sampled?: { estimate: number; low: number; high: number; questions: number };
}

/** The figure by which a score ranks its run. */
export function figureOf(score: Pick<Score, 'value' | 'sampled'> | undefined): number | null | undefined {
  return score?.sampled?.estimate ?? score?.value;
}

/** One question's part in a main measure (`mrr`, `niap` and their `_lenient` forms). */
export interface QuestionScore {
  question: string;
  unit: ScoreUnit;
  measure: string;
  value: number | null;
  upper: number | null;
  /** Its weight in the mean, if that is not 1. */
  weight?: number;
  /** For a measure that is no mean, its interval and tests come from these. `value` is then that of the question alone. */
  labels?: CountedLabels;
  /** Only where the score is an estimate. */
  inSample?: true;
  /** There too: its value under the model's labels, unless that is 0. */
  underModel?: number;
}

export interface CountedLabels extends LabelSets {
  formula: LabelFormula;
  /** What is given if the verdicts still to come go the run's way. */
  atBest?: readonly string[];
}

export interface RunScores {
  id: string;
  scores: Score[];
  byQuestion: QuestionScore[];
}

/** Most callers want only the ranking, so `byQuestion` is made when it is first read, copied or serialised. */
export function lazyRunScores(id: string, scores: Score[], makeByQuestion: () => QuestionScore[]): RunScores {
  let made: QuestionScore[] | undefined;
  return {
    id,
    scores,
    get byQuestion(): QuestionScore[] {
      return (made ??= makeByQuestion());
    },
  };
}

/** Something in the key or the verdicts that the organizer should look at. */
export interface Notice {
  code: string;
  /** Null when it is about no question in particular. */
  question: string | null;
  message: Localized;
}

/** A kind may add fields of its own. A publication stores them, and gives them back to the kind's `layout`. */
export interface TaskScores {
  measures: readonly MeasureInfo[];
  runs: RunScores[];
  notices: Notice[];
  /** The tags whose values give no question away, however few questions have them. */
  openTags?: string[];
}
