import { explainer } from '../../kinds/qa/scoring/explain.js';
import type { JudgedQuestion, JudgedRun } from '../../evaluation/judged-task.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import type { StoredJudgment } from '../../judging/task-pool.js';
import type { ResponseJudgments } from './analysis.dto.js';
import type { JudgeNamer } from './judge-names.service.js';

type Verdicts = ResponseJudgments['responses'][number]['verdicts'];

export interface Viewer {
  /** The others get no class, comment or other run's text: these can tell of their rivals' answers. */
  organizes: boolean;
  nameOf: JudgeNamer;
}

/** Why each response of a run to a question has its verdict. */
export function explainResponses(
  setup: TaskSetup,
  { question, nilStatus }: JudgedQuestion,
  run: JudgedRun,
  judgments: readonly StoredJudgment[],
  { organizes, nameOf }: Viewer,
): Pick<ResponseJudgments, 'question' | 'nilStatus' | 'responses'> {
  const explain = explainer(
    setup,
    question,
    judgments.filter(({ later }) => run.later || !later),
  );
  const guarded = (text: string | null): string | null => (organizes ? text : null);
  const shown = (labels: StoredJudgment[]): Verdicts[number]['labels'] =>
    labels.map(({ role, judge, label, imported, referred, class: className, comment }) => ({
      role,
      judge: nameOf(judge),
      label,
      imported,
      referred,
      class: guarded(className),
      comment: guarded(comment),
    }));
  const responses = (run.byQuestion.get(question.id) ?? []).map(({ response, units }) => {
    const { rank, nil } = response;
    const judged: Verdicts = explain(response).map(({ item, verdict, labels, borrowedFrom }) => ({
      ...verdict,
      unit: item.unit,
      labels: shown(labels),
      borrowedFrom: borrowedFrom.map((other) => ({
        answer: guarded(other.item.answer),
        passage: guarded(other.item.passage),
        labels: shown(other.labels),
      })),
    }));
    const [unit = 'answer'] = setup.rules.units;
    const label = units[unit]?.label ?? null;
    const state = label ? 'settled' : 'awaiting';
    const ofNil: Verdicts = [{ unit, label, state, source: 'nil', dispute: null, labels: [], borrowedFrom: [] }];
    return { rank, nil, verdicts: nil ? ofNil : judged };
  });
  return { question: question.id, nilStatus: responses.some(({ nil }) => nil) ? nilStatus : null, responses };
}
