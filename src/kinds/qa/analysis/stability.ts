import type { Stability } from '../../../evaluation/analysis/reliability.js';
import { groupBy } from '../../../evaluation/collections.js';
import { judgeResponses } from '../scoring/judge-responses.js';
import { entersUnit, type QaRun, type QaTask } from '../scoring/judged.js';
import type { Judgment, AnswersInput } from '../item.js';
import { kendallTau } from '../../../evaluation/statistics/correlation.js';
import { mainSeries } from './main-scores.js';

/** Among many judges, those who share the most questions. */
const MOST_PAIRS = 10;

interface OwnView {
  judge: string;
  runs: QaRun[];
  /** The questions on which the judge's labels leave no response unjudged. */
  covered: Set<string>;
}

function viewOf(input: AnswersInput, official: QaTask, judge: string, labels: Judgment[]): OwnView {
  const { setup } = input;
  const alone = { ...setup, rules: { ...setup.rules, judging: { ...setup.rules.judging, judges: 1 } } };
  const seen = new Set(labels.map(({ item }) => item.question));
  const questions = input.questions.filter(({ id }) => seen.has(id));
  const judgments = labels.map((label) => ({ ...label, referred: false }));
  const { runs } = judgeResponses({ ...input, setup: alone, questions, judgments }, official.questions);
  const isCovered = (id: string): boolean =>
    runs.every(({ byQuestion }) =>
      byQuestion.get(id)?.every(({ units }) => Object.values(units).every(({ item, label }) => !item || label)),
    );
  return { judge, runs, covered: new Set([...seen].filter(isCovered)) };
}

/** The runs' scores under each of two judges' own labels, on the questions that both labelled whole. */
export function stabilityOf(input: AnswersInput, official: QaTask): Stability[] {
  const byJudge = groupBy(
    input.judgments.filter(({ role }) => role === 'judge'),
    ({ judge }) => judge ?? '',
  );
  const views = [...byJudge].map(([judge, labels]) => viewOf(input, official, judge, labels));
  const pairs = views.flatMap((a, index) =>
    views.slice(index + 1).map((b) => {
      const shared = official.questions.filter(({ question: { id } }) => a.covered.has(id) && b.covered.has(id));
      return { a, b, shared };
    }),
  );
  pairs.sort((one, other) => other.shared.length - one.shared.length);
  return pairs.slice(0, MOST_PAIRS).flatMap(({ a, b, shared }) =>
    mainSeries(shared, input.setup.rules).map(({ unit, measure, questions, scoreOf }): Stability => {
      const runs = official.runs.flatMap((run, at) => {
        const under = (view: OwnView): number => scoreOf((question) => view.runs[at]?.byQuestion.get(question));
        return entersUnit(run, unit) ? { id: run.id, scores: [under(a), under(b)] as [number, number] } : [];
      });
      const tau = kendallTau(runs.map(({ scores }) => scores));
      return { unit, measure, judges: [a.judge, b.judge], questions: questions.length, runs, tau };
    }),
  );
}
