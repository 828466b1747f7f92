import { Difficulties, type QuestionDifficulty } from '../../evaluation/analysis/difficulty.js';
import type { ExportedRun, ExportedTask } from './exported-results.js';
import { QuestionScores } from './question-scores.js';
import { coveringMeasures, type Series, seriesOf } from './series.js';

/** What the sheets need of the runs' scores on each question. */
export interface ByQuestion {
  series: Series[];
  /** Those whose detail the reader may see. */
  runs: { run: ExportedRun; scores: QuestionScores }[];
  difficulty: QuestionDifficulty[];
}

export async function readByQuestion(task: ExportedTask): Promise<ByQuestion> {
  const series = seriesOf(task, ['main']);
  const places = new Map(task.questions.map(({ id }, place) => [id, place]));
  const difficulties = task.diagnostics
    ? task.units.map((unit) => new Difficulties(unit, coveringMeasures(task), task.measures))
    : [];
  const runs: ByQuestion['runs'] = [];
  for (const run of task.runs) {
    const own = await task.byQuestion(run.id);
    if (own.length > 0) runs.push({ run, scores: new QuestionScores(own, places, series) });
    if ((run.standing ?? 'official') === 'official') for (const ofUnit of difficulties) ofUnit.addRun(own);
  }
  return { series, runs, difficulty: difficulties.flatMap((ofUnit) => ofUnit.result()) };
}
