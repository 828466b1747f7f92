import { compareCodePoints, groupBy } from '../collections.js';
import type { Question, Unit } from '../model.js';
import type { QuestionScore } from '../scores.js';

/** A run's part in a measure, by sampling unit. Its score is the sum of `earned` over the sum of `outOf`. */
export interface RunSample {
  id: string;
  /** Only these are tested against one another. */
  ranked: boolean;
  earned: Float64Array;
  /** One array for all the runs, unless the measure's denominator depends on the run. */
  outOf: Float64Array;
  upper: number;
}

export interface Sample {
  unit: Unit;
  measure: string;
  questions: number;
  runs: RunSample[];
}

export interface SampledRun {
  id: string;
  ranked: boolean;
  byQuestion: readonly QuestionScore[];
}

/** A question and its rewordings, however indirect, are drawn together. */
function originsOf(questions: readonly Pick<Question, 'id' | 'rewordingOf'>[]): (id: string) => string {
  const parents = new Map(questions.map(({ id, rewordingOf }) => [id, rewordingOf]));
  return (start) => {
    const seen = new Set<string>();
    let id = start;
    for (let next = parents.get(id); next && !seen.has(next); next = parents.get(id)) seen.add((id = next));
    return id;
  };
}

/** One for each unit and each measure that is given question by question. */
export function samplesOf(
  questions: readonly Pick<Question, 'id' | 'rewordingOf'>[],
  runs: readonly SampledRun[],
): Sample[] {
  const originOf = originsOf(questions);
  const series = runs.flatMap((run) => {
    const scored = run.byQuestion.filter(({ value }) => value !== null);
    return [...groupBy(scored, ({ unit, measure }) => `${unit} ${measure}`)].map(([key, scores]) => ({
      key,
      run,
      scores,
    }));
  });
  return [...groupBy(series, ({ key }) => key).values()].map((all) => {
    const ids = new Set(all.flatMap(({ scores }) => scores.map(({ question }) => question)));
    const origins = [...new Set([...ids].map(originOf))].sort(compareCodePoints);
    const places = new Map(origins.map((id, place) => [id, place]));
    const placeOf = new Map([...ids].map((id) => [id, places.get(originOf(id)) as number]));
    let shared: Float64Array | undefined;
    const sampled = all.map(({ run: { id, ranked }, scores }): RunSample => {
      const earned = new Float64Array(origins.length);
      const outOf = new Float64Array(origins.length);
      let best = 0;
      let total = 0;
      for (const { question, value, upper, weight = 1 } of scores) {
        const place = placeOf.get(question) as number;
        earned[place] = (earned[place] as number) + (value ?? 0) * weight;
        outOf[place] = (outOf[place] as number) + weight;
        best += (upper ?? 0) * weight;
        total += weight;
      }
      shared ??= outOf;
      const isShared = shared.every((weight, place) => weight === outOf[place]);
      return { id, ranked, earned, outOf: isShared ? shared : outOf, upper: best / total };
    });
    const { unit, measure } = all[0]?.scores[0] as QuestionScore;
    return { unit, measure, questions: ids.size, runs: sampled };
  });
}
