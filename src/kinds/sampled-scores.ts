import { sum } from '../evaluation/collections.js';
import type { JudgedQuestion, JudgedTask, ValuedRun, ValuedTask } from '../evaluation/judged-task.js';
import type { Localized } from '../evaluation/language.js';
import { isRange } from '../evaluation/ranking.js';
import type { TaskRules, TaskSetup } from '../evaluation/rules.js';
import { type EstimatedRun, estimateRun, frameOf, type SampleFrame } from '../evaluation/sampling/estimate-run.js';
import type { QuestionScore, ScoringInput } from '../evaluation/scores.js';
import { hasJudges, kindOf, scoresOf, valuesOf } from './index.js';

/** A run's value on a question under a model's labels, and whether the model labelled all its items there. */
export type ModelValue = [value: unknown, isLabelled: boolean];
export type ModelValues = ValuedTask<JudgedQuestion, ModelValue>;

/** In standard errors. Chance alone goes so far once in 15,000 samples. */
const UNEVEN = 4;

export const NOTHING_JUDGED = {
  en: 'nobody judges this task, so it needs no sample: its scores are exact.',
  fr: 'personne ne juge cette tâche, qui n’a donc pas besoin d’échantillon : ses scores sont exacts.',
};

/** Null if the task can be judged on a sample. */
export function whyNoSample(task: { kind: string; rules: TaskRules }): Localized | null {
  if (!hasJudges(task)) return NOTHING_JUDGED;
  if (kindOf(task.kind).itemType?.itemsOf) return null;
  return {
    en: 'this kind of task cannot be judged on a sample of questions, since its ballots are chosen from all the runs.',
    fr: 'ce genre de tâche ne peut pas être jugé sur un échantillon de questions, car ses bulletins sont choisis parmi tous les runs.',
  };
}

/** By run, the ids of the questions on which one of its items has no verdict. `judged` is what `input` gives. */
export function unsettledIn(kind: string, input: ScoringInput, judged: JudgedTask): Map<string, Set<string>> {
  const { setup } = input;
  const type = kindOf(kind).itemType;
  const questions = judged.questions.map(({ question }) => question);
  const verdicts = type?.verdicts(setup, questions, input.judgments);
  const entries = judged.runs.map(({ id, byQuestion }) => {
    const open = questions.filter((question) =>
      (byQuestion.get(question.id) ?? [])
        .flatMap(({ response }) => type?.itemsOf?.(response, question, setup) ?? [])
        .some((item) => verdicts?.of(item).state !== 'settled'),
    );
    return [id, new Set(open.map((question) => question.id))] as const;
  });
  return new Map(entries);
}

/** The ids of the questions on which a run's score is still a range, as it is while a NIL awaits a ruling. */
export function rangedIn(kind: string, task: ValuedTask, setup: TaskSetup): string[] {
  return scoresOf(kind, task, setup).runs.flatMap(({ byQuestion }) =>
    byQuestion.filter(isRange).map(({ question }) => question),
  );
}

/** The input's only judgments are a model's. */
export function modelValuesOf(kind: string, input: ScoringInput): ModelValues {
  const judged = kindOf(kind).judge(input);
  const unlabelled = unsettledIn(kind, input, judged);
  const { questions, runs } = valuesOf(kind, judged, input.setup);
  const isLabelled = (run: string, at: number): boolean => !unlabelled.get(run)?.has(questions[at]?.question.id ?? '');
  return {
    questions,
    runs: runs.map((run) => ({ ...run, values: run.values.map((value, at) => [value, isLabelled(run.id, at)]) })),
  };
}

export interface SampledRunScores extends EstimatedRun {
  /** On how many questions the model labelled all its items. */
  labelled: number;
  /** The model was left out of its estimates. */
  withoutModel: boolean;
}

/** Gives runs their estimates, one at a time. */
export class SampleScorer {
  private frame?: SampleFrame;

  constructor(
    private readonly kind: string,
    private readonly setup: TaskSetup,
    private readonly sample: ReadonlySet<string>,
  ) {}

  /** `isAside`: the run had no say in which questions are settled, so it may lack verdicts on the sample. */
  estimate(task: ValuedTask, id: string, model: ModelValues | null, isAside: boolean): SampledRunScores {
    const own = { questions: task.questions, runs: task.runs.filter((run) => run.id === id) };
    const { measures, runs } = scoresOf(this.kind, own, this.setup);
    const questions = task.questions.map(({ question }) => question);
    const frame = (this.frame ??= frameOf(questions, this.sample, measures));

    const predicted = model?.runs.find((run) => run.id === id);
    const withoutModel = !!model && !!predicted && this.isUneven(model, predicted, frame);
    const parts = model && predicted && !withoutModel ? this.partsUnder(model, predicted) : [];
    const run = runs[0] ?? { id, scores: [], byQuestion: [] };
    return {
      ...estimateRun(run, parts, frame, !isAside || this.isSettled(own)),
      labelled: sum(predicted?.values ?? [], ([, isLabelled]) => Number(isLabelled)),
      withoutModel,
    };
  }

  private partsUnder({ questions }: ModelValues, run: ValuedRun<ModelValue>): QuestionScore[] {
    const runs = [{ ...run, values: run.values.map(([value]) => value) }];
    return scoresOf(this.kind, { questions, runs }, this.setup).runs[0]?.byQuestion ?? [];
  }

  /**
   * A model that labelled the sample alone would seem flawless there, and its silence elsewhere would pull the estimate
   * far down. So what it left out must not depend on the sample.
   */
  private isUneven({ questions }: ModelValues, { values }: ValuedRun<ModelValue>, frame: SampleFrame): boolean {
    const all = questions.map(({ question }, at) => ({ id: question.id, labelled: Number(values[at]?.[1]) }));
    const sample = all.filter(({ id }) => this.sample.has(id));
    const shareIn = (some: typeof all): number => sum(some, ({ labelled }) => labelled) / some.length;
    const share = shareIn(all);
    const draws = new Set(sample.map(({ id }) => frame.originOf(id))).size;
    const error = Math.sqrt((share * (1 - share) * (1 - sample.length / all.length)) / draws);
    return Math.abs(shareIn(sample) - share) > UNEVEN * error;
  }

  private isSettled({ questions, runs }: ValuedTask): boolean {
    const isInSample = (_: unknown, at: number): boolean => this.sample.has(questions[at]?.question.id ?? '');
    const part = {
      questions: questions.filter(isInSample),
      runs: runs.map((run) => ({ ...run, values: run.values.filter(isInSample) })),
    };
    const scores = scoresOf(this.kind, part, this.setup).runs.flatMap((run) => run.scores);
    return !scores.some((score) => score.provisional || isRange(score));
  }
}
