import type { Localized } from '../../evaluation/language.js';
import type { Label, QuestionType, Unit } from '../../evaluation/model.js';
import type { QuestionScore, Score } from '../../evaluation/scores.js';

export interface RunReport {
  name: string;
  team: string | null;
  scores: Score[];
  /** Empty when the reader may not see this run's detail. */
  byQuestion: QuestionScore[];
}

export interface TaskReport {
  id: string;
  credit: Label[];
  units: Unit[];
  questions: { id: string; type: QuestionType; text: string }[];
  runs: RunReport[];
  /** Shown beside the yes/no results when it is known. */
  alwaysYes?: number | null;
}

export interface ResultsReport {
  title: string;
  /** Where the figures come from: live or a publication, and when. */
  provenance: Localized;
  tasks: TaskReport[];
}
