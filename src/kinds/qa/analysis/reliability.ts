import { NO_RELIABILITY, type Reliability } from '../../../evaluation/analysis/reliability.js';
import { groupBy } from '../../../evaluation/collections.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { EstimatorCheck } from '../estimate/check-estimate.js';
import type { AnswersInput } from '../item.js';
import { judgeResponses } from '../scoring/judge-responses.js';
import { answeredQuestions, OfficialScores } from './official-scores.js';
import { ReusabilityCheck, type TeamOf } from './reusability.js';
import { StabilityCheck } from './stability.js';

/** The three checks. Of each question they keep a few numbers for each run, and no text. */
class Checks {
  private readonly official: OfficialScores;
  private readonly stability: StabilityCheck;
  private readonly reusability: ReusabilityCheck;
  private readonly estimate: EstimatorCheck;

  constructor(setup: TaskSetup, teamOf: TeamOf) {
    this.official = new OfficialScores(setup.rules);
    this.stability = new StabilityCheck(this.official, setup);
    this.reusability = new ReusabilityCheck(this.official, teamOf);
    this.estimate = new EstimatorCheck(this.official, setup, teamOf);
  }

  add(part: AnswersInput): void {
    const byQuestion = groupBy(part.judgments, ({ item }) => item.question);
    const later = new Set(part.runs.filter((run) => run.later).map(({ id }) => id));
    this.stability.meetJudges(part.judgments);
    for (const answered of answeredQuestions(judgeResponses(part), part.setup.rules)) {
      const judgments = byQuestion.get(answered.judged.question.id) ?? [];
      this.official.add(answered);
      this.stability.add(answered, judgments, later);
      this.reusability.add(answered);
      this.estimate.add(answered, judgments);
    }
  }

  result(): Reliability {
    return {
      stability: this.stability.result(),
      reusability: this.reusability.result(),
      estimate: this.estimate.result(),
    };
  }
}

export async function reliability(
  parts: AsyncIterable<AnswersInput> | Iterable<AnswersInput>,
  teams: ReadonlyMap<string, string>,
): Promise<Reliability> {
  let checks: Checks | undefined;
  for await (const part of parts) {
    if (part.setup.rules.judging.key === 'only') break;
    checks ??= new Checks(part.setup, (run) => teams.get(run) ?? run);
    checks.add(part);
  }
  return checks?.result() ?? NO_RELIABILITY;
}
