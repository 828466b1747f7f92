import { groupBy, memoize } from '../../evaluation/collections.js';
import type { JudgedResponse, JudgedRun } from '../../evaluation/judged-task.js';
import type { Question, RunResponse } from '../../evaluation/model.js';
import type { ScoringInput } from '../../evaluation/scores.js';
import type { GradedJudgment } from './item.js';
import type { GradedRules } from './rules.js';
import { type GradedVerdicts, gradedVerdicts } from './verdicts.js';

/** The grade is null while there is no verdict. */
export type GradedPart = [id: string, grade: string | null, evidence?: string];

export interface GradedResponse extends JudgedResponse {
  /** In the order of `partsOf`. */
  grades: GradedPart[];
}

export interface GradedRuns {
  /** Without the withdrawn ones. */
  questions: Question[];
  runs: JudgedRun<GradedResponse>[];
  /** Without what was judged for later runs alone. */
  verdicts: GradedVerdicts;
}

/** Gives each part of each response its verdict. */
export function gradeRuns(graded: GradedRules, input: ScoringInput<GradedJudgment>): GradedRuns {
  const { setup, judgments } = input;
  const { rules } = setup;
  const questions = input.questions.filter(({ withdrawn }) => withdrawn === null);
  const verdictsFor = memoize((later: boolean) =>
    gradedVerdicts(graded, rules, later ? judgments : judgments.filter((judgment) => !judgment.later)),
  );
  const judge = (response: RunResponse, question: Question, verdicts: GradedVerdicts): GradedResponse => ({
    response,
    units: {},
    grades: graded.partsOf(response, question, setup).map(({ id, item }): GradedPart => {
      const { label, evidence } = verdicts.of(item);
      return evidence ? [id, label, evidence] : [id, label];
    }),
  });

  const runs = input.runs.map(({ id, later, responses }) => {
    const verdicts = verdictsFor(later ?? false);
    const counted = responses.filter(({ rank }) => rank <= rules.maxAnswers.factual);
    const given = groupBy(counted, ({ question }) => question);
    const judgeAll = (question: Question): GradedResponse[] =>
      (given.get(question.id) ?? []).sort((a, b) => a.rank - b.rank).map((one) => judge(one, question, verdicts));
    return { id, later, byQuestion: new Map(questions.map((question) => [question.id, judgeAll(question)])) };
  });
  return { questions, runs, verdicts: verdictsFor(false) };
}
