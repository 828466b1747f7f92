import type { Localized } from '../../evaluation/language.js';
import type { Label, QuestionType, Unit } from '../../evaluation/model.js';
import type { QuestionScore, Score } from '../../evaluation/scores.js';

export interface RunReport {
  name: string;
  team: string | null;
  /** Official unless it says otherwise. The other runs are not ranked. */
  standing?: 'official' | 'unofficial' | 'disqualified' | 'baseline';
  standingReason?: string | null;
  uploadedByOrganizer?: boolean;
  uploadReason?: string | null;
  /** What the other readers see in place of its name. */
  pseudonym?: string | null;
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

export interface Remark {
  subject: string;
  detail: string;
}

export interface ResultsReport {
  title: string;
  /** Where the figures come from: live or a publication, and when. */
  provenance: Localized;
  /** What a reader must know of these figures, in the language of the workbook. */
  remarks?: Remark[];
  tasks: TaskReport[];
}
