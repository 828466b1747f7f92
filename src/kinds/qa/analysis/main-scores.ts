import { meanOf } from '../../../evaluation/collections.js';
import type { Unit } from '../../../evaluation/model.js';
import type { TaskRules } from '../../../evaluation/rules.js';
import { covers, type SummedMeasure } from '../measures/measure.js';
import { mrr } from '../measures/mrr.js';
import { niap } from '../measures/niap.js';
import { attemptOf } from '../scoring/attempt.js';
import type { QaQuestion, QaResponse } from '../scoring/judged.js';

/** A main measure for one unit, with the questions that it covers. */
export interface MainSeries {
  unit: Unit;
  measure: string;
  questions: QaQuestion[];
  /** The lower bound, for a run that gives these responses. */
  scoreOf(responsesTo: (question: string) => readonly QaResponse[] | undefined): number;
}

export function mainSeries(all: readonly QaQuestion[], { units, credit }: TaskRules): MainSeries[] {
  const seriesOf = (unit: Unit, measure: SummedMeasure): MainSeries => {
    const questions = all.filter(({ question }) => covers(measure, question));
    const scoreOf: MainSeries['scoreOf'] = (responsesTo) => {
      const earned = (one: QaQuestion): number =>
        measure.earned(attemptOf(one, responsesTo(one.question.id) ?? [], unit, credit, 'lower'));
      return meanOf(questions, earned) ?? 0;
    };
    return { unit, measure: measure.name, questions, scoreOf };
  };
  return units
    .flatMap((unit) => [mrr, niap].map((measure) => seriesOf(unit, measure)))
    .filter(({ questions }) => questions.length > 0);
}
