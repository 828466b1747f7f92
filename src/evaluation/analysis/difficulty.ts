import { groupBy, sum } from '../collections.js';
import type { Unit } from '../model.js';
import type { Explained } from '../statistics/agreement-wording.js';
import { pearson } from '../statistics/correlation.js';
import type { RunScores } from '../scores.js';

export const DIFFICULTY_MEASURES = {
  difficulty: {
    title: { en: 'Difficulty', fr: 'Difficulté' },
    definition: {
      en: '1 less the mean score of the official runs on the question. It is a range while judgments are missing.',
      fr: '1 moins le score moyen des runs officiels à la question. C’est une fourchette tant qu’il manque des jugements.',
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
  unit: Unit;
  /** If every missing judgment goes against the runs. */
  difficulty: number;
  /** The lowest that it can be: if they all go for the runs. */
  lowest: number;
  /** Near 1 when the runs that do well on it are those that do well elsewhere. */
  discrimination: number | null;
  /** No run earns anything on it, whatever the verdicts to come. */
  unanswered: boolean;
}

/** `measures` must give each question one score a run: MRR and NIAP, for instance. */
export function difficultyOf(
  runs: readonly Pick<RunScores, 'byQuestion'>[],
  unit: Unit,
  measures: readonly string[],
): QuestionDifficulty[] {
  const points = runs.flatMap(({ byQuestion }) => {
    const own = byQuestion.filter((one) => one.unit === unit && measures.includes(one.measure) && one.value !== null);
    const total = sum(own, ({ value }) => value ?? 0);
    return own.map(({ question, value, upper }) => {
      const elsewhere = (total - (value ?? 0)) / Math.max(1, own.length - 1);
      return { question, value: value ?? 0, upper, elsewhere };
    });
  });
  return [...groupBy(points, ({ question }) => question)].map(([question, scores]) => ({
    question,
    unit,
    difficulty: 1 - sum(scores, ({ value }) => value) / scores.length,
    lowest: 1 - sum(scores, ({ value, upper }) => upper ?? value) / scores.length,
    discrimination: pearson(scores.map(({ value, elsewhere }) => [value, elsewhere])),
    unanswered: scores.every(({ upper }) => upper === 0),
  }));
}
