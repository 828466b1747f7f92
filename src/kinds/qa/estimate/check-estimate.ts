import type { EstimateCheck } from '../../../evaluation/analysis/reliability.js';
import { groupBy, memoize, sum } from '../../../evaluation/collections.js';
import { textKey } from '../../../evaluation/keys.js';
import { looseKey } from '../../../evaluation/loose-key.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { kendallTau } from '../../../evaluation/statistics/correlation.js';
import type { MainSeries } from '../analysis/main-scores.js';
import { type AnsweredQuestion, answeredQuestions, OfficialScores } from '../analysis/official-scores.js';
import { soleTeams, type TeamOf } from '../analysis/reusability.js';
import { type AnswersInput, type Item, itemKeyer, type Judgment } from '../item.js';
import type { QaTask } from '../scoring/judged.js';
import { Calibration } from './estimator.js';
import { type PatternTest, QuestionEvidence } from './evidence.js';
import { chancesOf, expectation } from './expected-score.js';

/** What a run can earn on one question. A rank is a sure hit, or has a kind of evidence whose chance is known last. */
interface Prospect {
  expected: number;
  ranks: [rank: number, kind: string | 1][];
}

/** Estimates each team's runs without the verdicts that only that team called for, against their official scores. */
export class EstimatorCheck {
  private readonly calibration = new Calibration();
  private readonly teams = new Set<string>();
  /** By series and run, one for each question. They are JSON, and the many that are equal share one string. */
  private readonly prospects = memoize((_series: MainSeries) => memoize((_run: string): string[] => []));
  private readonly shared = memoize((json: string) => json);

  constructor(
    private readonly official: OfficialScores,
    private readonly setup: TaskSetup,
    private readonly teamOf: TeamOf,
    private readonly matchesPattern?: PatternTest,
  ) {}

  add(answered: AnsweredQuestion, judgments: readonly Judgment[]): void {
    const { setup, teamOf, matchesPattern } = this;
    const { judged, runs } = answered;
    for (const { id } of runs) this.teams.add(teamOf(id));
    if (this.teams.size < 2) return;

    const isLoose = setup.rules.judging.matching === 'loose';
    const keyOfText = memoize((text: string) => (isLoose ? looseKey(text, setup.language) : textKey(text)));
    const soleTeamOf = soleTeams(answered, teamOf, itemKeyer([judged.question], keyOfText));
    const evidence = new QuestionEvidence(judged.question, judgments, setup, { matchesPattern, soleTeamOf });
    this.calibration.learn(evidence);
    for (const series of this.official.covering(judged)) {
      for (const { id, responses } of runs) {
        const team = teamOf(id);
        const ranks = chancesOf(judged, responses, {
          unit: series.unit,
          credit: setup.rules.credit,
          chanceOf: (item: Item) => evidence.kindOf(item, team),
          forgets: (item) => soleTeamOf(item) === team,
        });
        const prospect: Prospect = { expected: judged.expected, ranks };
        const ofRun = this.prospects(series)(id);
        ofRun.push(this.shared(JSON.stringify(prospect)));
      }
    }
  }

  result(): EstimateCheck[] {
    if (this.teams.size < 2) return [];
    return this.official.series.flatMap((series) => {
      const runs = this.official
        .runsIn(series)
        .map(({ id, official }) => ({ id, official, estimate: this.estimateOf(series, id) }));
      if (runs.length === 0) return [];
      const errors = runs.map(({ official, estimate }) => Math.abs(official - estimate));
      return {
        unit: series.unit,
        measure: series.measure,
        runs,
        meanError: sum(errors, Number) / runs.length,
        largestError: Math.max(...errors),
        tau: kendallTau(runs.map(({ official, estimate }) => [official, estimate])),
      };
    });
  }

  private estimateOf(series: MainSeries, run: string): number {
    const team = this.teamOf(run);
    const valueOf = memoize((json: string): number => {
      const { expected, ranks } = JSON.parse(json) as Prospect;
      const chanceOf = (kind: string | 1): number => (kind === 1 ? 1 : this.calibration.chanceOf(kind, team));
      return expectation(
        ranks.map(([rank, kind]) => [rank, chanceOf(kind)]),
        expected,
      );
    });
    const prospects = this.prospects(series)(run);
    return sum(prospects, valueOf) / prospects.length;
  }
}

/** For a task that is whole in memory. */
export function checkEstimate(
  { setup, judgments }: AnswersInput,
  task: QaTask,
  teamOf: TeamOf,
  matchesPattern?: PatternTest,
): EstimateCheck[] {
  const byQuestion = groupBy(judgments, ({ item }) => item.question);
  const official = new OfficialScores(setup.rules);
  const check = new EstimatorCheck(official, setup, teamOf, matchesPattern);
  for (const answered of answeredQuestions(task, setup.rules)) {
    official.add(answered);
    check.add(answered, byQuestion.get(answered.judged.question.id) ?? []);
  }
  return check.result();
}
