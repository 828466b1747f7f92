import { attemptOf } from '../scoring/attempt.js';
import { entersUnit, type QaQuestion, type QaRun } from '../scoring/judged.js';
import type { Unit } from '../../../evaluation/model.js';
import type { TaskSetup } from '../../../evaluation/rules.js';

export const FUNNEL_STAGES = ['document', 'passage', 'answer', 'first'] as const;
export type FunnelStage = (typeof FUNNEL_STAGES)[number];

export interface Funnel {
  /** Those that have an answer, lists excepted. */
  questions: number;
  /** Left out, since a verdict still to come could move them. */
  awaiting: string[];
  /** `lost` lists the questions that stop just short of the stage. */
  stages: { stage: FunnelStage; reached: number; lost: string[] }[];
}

/**
 * Where a run loses its questions. A question that reaches a stage counts for the earlier ones: a correct answer
 * shows that its document was found. `retrieved` is the run's own ranking of documents; those that it cites count too.
 */
export function funnelOf(
  all: readonly QaQuestion[],
  run: QaRun,
  { rules, hasDocuments }: TaskSetup,
  retrieved: ReadonlyMap<string, readonly string[]>,
): Funnel {
  const units = rules.units.filter((unit) => entersUnit(run, unit));
  const stages = FUNNEL_STAGES.filter((stage) =>
    stage === 'document' ? hasDocuments : stage === 'first' || units.includes(stage),
  );
  const questions = all.filter(({ question, nilStatus }) => question.type !== 'list' && nilStatus !== 'nil');
  const depthOf = (judged: QaQuestion, bound: 'lower' | 'upper'): number => {
    const { id } = judged.question;
    const responses = run.byQuestion.get(id) ?? [];
    const firstHit = (unit: Unit): number => attemptOf(judged, responses, unit, rules.credit, bound).hits[0] ?? 0;
    const found = [...(retrieved.get(id) ?? []), ...responses.map(({ response }) => response.document)];
    const reached: Record<FunnelStage, boolean> = {
      document: judged.supporting.some((document) => found.includes(document)),
      passage: firstHit('passage') > 0,
      answer: firstHit('answer') > 0,
      first: firstHit(units[0] ?? 'answer') === 1,
    };
    return stages.findLastIndex((stage) => reached[stage]) + 1;
  };
  const bounded = questions.map((judged) => ({
    id: judged.question.id,
    depth: depthOf(judged, 'lower'),
    most: depthOf(judged, 'upper'),
  }));
  const depths = bounded.filter(({ depth, most }) => depth === most);
  return {
    questions: depths.length,
    awaiting: bounded.filter(({ depth, most }) => depth !== most).map(({ id }) => id),
    stages: stages.map((stage, index) => ({
      stage,
      reached: depths.filter(({ depth }) => depth > index).length,
      lost: depths.filter(({ depth }) => depth === index).map(({ id }) => id),
    })),
  };
}
