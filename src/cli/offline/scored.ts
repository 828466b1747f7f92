import type { JudgedTask, ValuedTask } from '../../evaluation/judged-task.js';
import type { Localized } from '../../evaluation/language.js';
import { repeatsStrictScore } from '../../evaluation/result-layout.js';
import { SampledComparisons } from '../../evaluation/sampling/comparisons.js';
import type { SampleSummary } from '../../evaluation/sampling/summary.js';
import type { Score, ScoringInput } from '../../evaluation/scores.js';
import { DEFAULT_SAMPLING } from '../../evaluation/statistics/random.js';
import { samplesOf } from '../../evaluation/statistics/samples.js';
import { type Significance, significanceOf } from '../../evaluation/statistics/significance.js';
import { kindOf, type KindScores, scoresOf, valuesOf } from '../../kinds/index.js';
import { CliRefusal } from '../output.js';

/** What an offline command has read. A run's id is its name. */
export interface Loaded {
  id: string;
  kind: string;
  input: ScoringInput;
  /** By run, where they are known. */
  teams: ReadonlyMap<string, string>;
  /** What a model's labels do to its figures, if anything. */
  modelUse?: Localized[];
  /** Where its campaign was judged on a sample. A package also lists the questions. */
  drawn?: { seed: string; questions?: readonly string[] };
}

export interface SampleOptions {
  sample?: string;
  model?: string;
}

export interface Scored extends Loaded {
  judged: JudgedTask;
  valued: ValuedTask;
  scores: KindScores;
  sample?: SampleSummary;
  /** Unless they are too few for an estimate. */
  sampledQuestions?: readonly string[];
}

export function scoreLoaded(loaded: Loaded): Scored {
  if (kindOf(loaded.kind).takesAnyFile) {
    throw new CliRefusal({
      en: 'Only its organizers’ program can score a run of this task. Ask them for it.',
      fr: 'Seul le programme de ses organisateurs peut noter un run de cette tâche. Demandez-le-leur.',
    });
  }
  const judged = kindOf(loaded.kind).judge(loaded.input);
  const valued = valuesOf(loaded.kind, judged, loaded.input.setup);
  return { ...loaded, judged, valued, scores: scoresOf(loaded.kind, valued, loaded.input.setup) };
}

export function significanceIn({ input, scores }: Scored, sampling = DEFAULT_SAMPLING): Significance {
  const runs = scores.runs.map(({ id, byQuestion }) => ({
    id,
    ranked: true,
    byQuestion: byQuestion.filter((one) => !repeatsStrictScore(scores.layout, one)),
  }));
  const counted = input.questions.filter(({ withdrawn }) => withdrawn === null);
  const estimates = new SampledComparisons(counted, scores.measures);
  for (const run of runs) estimates.add(run);
  return estimates.replaceIn(significanceOf(samplesOf(input.questions, runs, scores.measures), sampling));
}

export function jsonRowOf<Row extends Score>({ judgedShare, provisional, ...rest }: Row): object {
  return { ...rest, judged_share: judgedShare, provisional };
}
