import type { Score } from '../../../evaluation/scores.js';
import type { PackageResults } from '../../../outputs/package/results-file.js';
import type { InputProblems } from '../inputs.js';
import type { Scored } from '../scored.js';
import type { OpenPackage } from './open-package.js';

export interface PatternOptions {
  patterns: string;
  caseSensitive?: boolean;
}

export interface Estimates {
  /** Of one run's score on a main measure. */
  of(run: string, score: Score): number | undefined;
  /** How far off they are for the campaign's own teams. */
  checks: Omit<PackageResults['estimate_check'][number], 'task'>[];
}

export type Estimate = (
  opened: OpenPackage & Scored,
  options: Partial<PatternOptions>,
  problems: InputProblems,
) => Promise<Estimates>;
