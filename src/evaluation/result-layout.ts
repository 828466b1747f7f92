import type { Localized } from './language.js';
import type { Label, QuestionType, ScoreUnit, Unit } from './model.js';
import { isLenient } from './scores.js';

/** What a task's kind says of its results. Pages, workbooks and commands work from this, and never ask which kind it is. */
export interface KindLayout {
  /** The parts of a response that are scored apart. Empty where a response is scored whole. */
  units: {
    unit: Unit;
    credit: Label[];
    /** What the lenient measures credit. Null if they only repeat the strict ones in this unit. */
    lenientCredit: Label[] | null;
  }[];
  /** The labels of a response that is wholly right. Any other is a refusal, even if the rules credit it. */
  rightLabels: Label[];
  /** Empty where questions have no type. Otherwise each main measure covers its own types. */
  types: QuestionType[];
  /** What makes a score provisional. */
  provisional: Localized;
  /** What a run would score on a subset without reading the questions. It is shown beside that subset. */
  reference: { subset: string; value: number; title: Localized; definition: Localized } | null;
}

export interface ResultLayout extends KindLayout {
  /** The kind has tables of its own. */
  hasTables: boolean;
  /** The kind can tell how far its judgments can be trusted. */
  hasReliability: boolean;
  /** Judges give verdicts, which teams can appeal. */
  disputable: boolean;
}

export const hasUnits = ({ units }: KindLayout): boolean => units.length > 0;
export const hasTypes = ({ types }: KindLayout): boolean => types.length > 0;
export const hasLenientScores = ({ units }: KindLayout): boolean => units.some(({ lenientCredit }) => lenientCredit);

export function repeatsStrictScore(
  { units }: KindLayout,
  { unit, measure }: { unit: ScoreUnit; measure: string },
): boolean {
  return isLenient(measure) && units.some((one) => one.unit === unit && one.lenientCredit === null);
}
