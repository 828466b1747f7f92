import type { Label, Question, Unit } from '../evaluation/model.js';
import type { Notice, QuestionScore, Score } from '../evaluation/scores.js';

export interface RunResults {
  id: string;
  name: string;
  teamId: string;
  team: string;
  scores: Score[];
  byQuestion: QuestionScore[];
}

/** All of a task's figures at one moment. A publication stores them as they are. */
export interface TaskResults {
  id: string;
  title: string;
  units: Unit[];
  credit: Label[];
  /** Without the withdrawn ones. */
  questions: Pick<Question, 'id' | 'type' | 'text'>[];
  runs: RunResults[];
  alwaysYes: number | null;
  notices: Notice[];
}

export function lacksVerdicts({ runs }: TaskResults): boolean {
  return runs.some(({ scores }) => scores.some((score) => score.provisional || score.upper !== score.value));
}
