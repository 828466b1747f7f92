import { sum } from '../collections.js';
import type { ScoreUnit } from '../model.js';
import type { MeasureInfo, QuestionScore, RunScores } from '../scores.js';
import type { Explained } from '../statistics/agreement-wording.js';
import { Correlation } from '../statistics/correlation.js';

export const DIFFICULTY_MEASURES = {
  difficulty: {
    title: { en: 'Difficulty', fr: 'Difficulté' },
    definition: {
      en: '1 less the mean score of the official runs on the question, brought between 0 and 1. It is a range while judgments are missing.',
      fr: '1 moins le score moyen des runs officiels à la question, ramené entre 0 et 1. C’est une fourchette tant qu’il manque des jugements.',
    },
  },
  discrimination: {
    title: { en: 'Discrimination', fr: 'Discrimination' },
    definition: {
      en: 'The correlation, across runs, between the score on the question and the score on the others. Below 0, weak runs do better on it: check its key and its verdicts. It needs three runs whose scores vary, and uses the low end of their ranges.',
      fr: 'La corrélation, entre les runs, du score à la question et du score aux autres. En dessous de 0, les runs faibles y font mieux : vérifiez son corrigé et ses verdicts. Elle exige trois runs dont les scores varient, et prend la borne basse de leurs fourchettes.',
    },
  },
} as const satisfies Record<string, Explained>;

export interface QuestionDifficulty {
  question: string;
  unit: ScoreUnit;
  /** If every missing judgment goes against the runs. */
  difficulty: number;
  /** The lowest that it can be: if they all go for the runs. */
  lowest: number;
  /** Near 1 when the runs that do well on it are those that do well elsewhere. */
  discrimination: number | null;
  /** No run earns anything on it, whatever the verdicts to come. */
  unanswered: boolean;
}

interface QuestionSums {
  runs: number;
  value: number;
  upper: number;
  unanswered: boolean;
  /** Between the score on the question and the score on the others. */
  correlation: Correlation;
}

/** Takes the runs one at a time, and keeps a few sums for each question. */
export class Difficulties {
  private readonly questions = new Map<string, QuestionSums>();
  private readonly span: { from: number; to: number };

  /** `measures` must give each question one score a run: MRR and NIAP, for instance. */
  constructor(
    private readonly unit: ScoreUnit,
    private readonly measures: readonly string[],
    infos: readonly MeasureInfo[] = [],
  ) {
    this.span = infos.find(({ name }) => name === measures[0])?.span ?? { from: 0, to: 1 };
  }

  addRun(byQuestion: readonly QuestionScore[]): void {
    const own = byQuestion.filter(
      ({ unit, measure, value }) => unit === this.unit && this.measures.includes(measure) && value !== null,
    );
    const total = sum(own, ({ value }) => value ?? 0);
    for (const score of own) {
      const value = score.value ?? 0;
      const sums = this.sumsOn(score.question);
      sums.runs += 1;
      sums.value += value;
      sums.upper += score.upper ?? value;
      sums.unanswered &&= this.shareOf(score.upper ?? NaN) === 0;
      sums.correlation.add(value, (total - value) / Math.max(1, own.length - 1));
    }
  }

  result(): QuestionDifficulty[] {
    return [...this.questions].map(([question, { runs, value, upper, unanswered, correlation }]) => ({
      question,
      unit: this.unit,
      difficulty: 1 - this.shareOf(value / runs),
      lowest: 1 - this.shareOf(upper / runs),
      discrimination: correlation.pearson(),
      unanswered,
    }));
  }

  private shareOf(score: number): number {
    const { from, to } = this.span;
    return (score - from) / (to - from);
  }

  private sumsOn(question: string): QuestionSums {
    const known = this.questions.get(question);
    if (known) return known;
    const sums = { runs: 0, value: 0, upper: 0, unanswered: true, correlation: new Correlation() };
    this.questions.set(question, sums);
    return sums;
  }
}

export function difficultyOf(
  runs: readonly Pick<RunScores, 'byQuestion'>[],
  unit: ScoreUnit,
  measures: readonly string[],
  infos?: readonly MeasureInfo[],
): QuestionDifficulty[] {
  const difficulties = new Difficulties(unit, measures, infos);
  for (const { byQuestion } of runs) difficulties.addRun(byQuestion);
  return difficulties.result();
}
