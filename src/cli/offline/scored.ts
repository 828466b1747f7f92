import { type JudgedTask, judgeResponses } from '../../evaluation/judge-responses.js';
import { scoreJudged } from '../../evaluation/score-task.js';
import { repeatsStrictScore, type Score, type ScoringInput, type TaskScores } from '../../evaluation/scores.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { samplesOf } from '../../evaluation/statistics/samples.js';
import { type Significance, significanceOf } from '../../evaluation/statistics/significance.js';

/** What an offline command has read. A run's id is its name. */
export interface Loaded {
  id: string;
  input: ScoringInput;
  /** By run, where they are known. */
  teams: ReadonlyMap<string, string>;
}

export interface Scored extends Loaded {
  judged: JudgedTask;
  scores: TaskScores;
}

export function scoreLoaded(loaded: Loaded): Scored {
  const judged = judgeResponses(loaded.input);
  return { ...loaded, judged, scores: scoreJudged(judged, loaded.input.setup) };
}

export function significanceIn({ input, scores }: Scored, sampling = DEFAULT_SAMPLING): Significance {
  const runs = scores.runs.map(({ id, byQuestion }) => ({
    ...{ id, ranked: true, byQuestion: byQuestion.filter((one) => !repeatsStrictScore(one)) },
  }));
  return significanceOf(samplesOf(input.questions, runs), sampling);
}

export function jsonRowOf<Row extends Score>({ judgedShare, provisional, ...rest }: Row): object {
  return { ...rest, judged_share: judgedShare, provisional };
}
