import type { EntityManager } from 'typeorm';
import type { JudgedQuestion } from '../../evaluation/judged-task.js';
import type { RunStanding } from '../../evaluation/ranking.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { type SampledRunScores, SampleScorer } from '../../kinds/sampled-scores.js';
import type { StoredQuestion } from '../judged-questions.store.js';
import { loadValuedTask } from '../score-runs.js';
import { loadModelValues, modelQuestionsOf } from './model-values.store.js';

export interface RunToEstimate {
  id: string;
  standing: RunStanding;
}

export interface SampledTask {
  id: string;
  kind: string;
  setup: TaskSetup;
  questions: readonly StoredQuestion[];
}

/** The sample does not wait for such a run's verdicts. */
export const isAside = ({ standing }: RunToEstimate): boolean => standing === 'later' || standing === 'disqualified';

/** Estimates from the stored values. It holds those of one run at a time. */
export class RunEstimator {
  private readonly scorer: SampleScorer;
  private underModel?: Promise<JudgedQuestion[]>;

  constructor(
    private readonly manager: EntityManager,
    private readonly task: SampledTask,
    sample: readonly string[],
  ) {
    this.scorer = new SampleScorer(task.kind, task.setup, new Set(sample));
  }

  async of(run: RunToEstimate): Promise<SampledRunScores> {
    const { manager, task } = this;
    const values = await loadValuedTask(manager, task.questions, [run]);
    const hasModel = Boolean(task.setup.rules.sample?.model);
    const own = { id: run.id, later: run.standing === 'later' };
    const model = hasModel ? await loadModelValues(manager, await this.questionsUnderModel(), own) : null;
    return this.scorer.estimate(values, run.id, model, isAside(run));
  }

  private questionsUnderModel(): Promise<JudgedQuestion[]> {
    const ids = (): string[] => this.task.questions.map(({ judged }) => judged.question.id);
    return (this.underModel ??= modelQuestionsOf(this.manager, this.task.id, ids()));
  }
}
