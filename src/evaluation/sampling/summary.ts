import type { Localized } from '../language.js';
import type { ScoreUnit } from '../model.js';
import { isLenient, type Score } from '../scores.js';
import { FEWEST_DRAWS } from './estimator.js';

export const NO_ESTIMATE_REASONS = ['too-few', 'not-a-mean', 'unsettled'] as const;
export type NoEstimateReason = (typeof NO_ESTIMATE_REASONS)[number];

/** A main measure in which some run has no estimate. */
export interface MissingEstimate {
  unit: ScoreUnit;
  measure: string;
  reason: NoEstimateReason;
}

/** What a reader of estimates must know. */
export interface SampleSummary {
  questions: number;
  total: number;
  model: string | null;
  /** Null for a sample that came as a file. */
  seed: string | null;
  /** How many runs are estimated without the model, whose labels depend on the sample. */
  withoutModel: number;
  missing: MissingEstimate[];
}

export const WHY_NO_ESTIMATE: Record<NoEstimateReason, Localized> = {
  'too-few': {
    en: `no estimate, since fewer than ${FEWEST_DRAWS} of its questions are in the sample, rewordings aside.`,
    fr: `pas d’estimation, car l’échantillon compte moins de ${FEWEST_DRAWS} de ses questions, hors reformulations.`,
  },
  'not-a-mean': {
    en: 'no estimate, since it is not a mean over a fixed set of questions.',
    fr: 'pas d’estimation, car ce n’est pas une moyenne sur un ensemble fixe de questions.',
  },
  unsettled: {
    en: 'no estimate for a run that lacks verdicts on the sample.',
    fr: 'pas d’estimation pour un run auquel manquent des verdicts dans l’échantillon.',
  },
};

export const ESTIMATE = { en: 'estimate', fr: 'estimation' };
export const SAMPLED_JUDGING = { en: 'Sampled judging', fr: 'Jugement par échantillon' };

function partOfModel({ model, withoutModel }: SampleSummary): Localized {
  if (model === null) return { en: 'No model was used.', fr: 'Aucun modèle n’a servi.' };
  const used = {
    en: `The labels of the model "${model}" narrow the estimates, and the sample corrects its errors (regression estimator).`,
    fr: `Les jugements du modèle « ${model} » resserrent les estimations, et l’échantillon corrige ses erreurs (estimateur par la régression).`,
  };
  if (withoutModel === 0) return used;
  return {
    en: `${used.en} Runs estimated without it, since it did not label the sample and the other questions alike: ${withoutModel}.`,
    fr: `${used.fr} Runs estimés sans lui, car il n’a pas jugé également l’échantillon et les autres questions : ${withoutModel}.`,
  };
}

/** The method, the model and the sample's size. */
export function describeSample(summary: SampleSummary): Localized {
  const { questions, total, seed } = summary;
  const model = partOfModel(summary);
  const drawn = { en: seed === null ? '' : ` (seed ${seed})`, fr: seed === null ? '' : ` (graine ${seed})` };
  return {
    en: `Estimates come from the verdicts on a random sample of ${questions} of the ${total} questions${drawn.en}. ${model.en} Each 95% interval is for the score that judging everything would give. Only main measures are estimated.`,
    fr: `Les estimations viennent des verdicts sur un échantillon aléatoire de ${questions} des ${total} questions${drawn.fr}. ${model.fr} Chaque intervalle à 95 % porte sur le score que donnerait le jugement complet. Seules les mesures principales sont estimées.`,
  };
}

/** The method, then a sentence for each measure that lacks an estimate. */
export function notesOnSample(
  summary: SampleSummary,
  nameOf: (series: MissingEstimate) => string,
  language: keyof Localized,
): string[] {
  const colon = { en: ':', fr: ' :' }[language];
  const strict = summary.missing.filter(({ measure }) => !isLenient(measure));
  const missing = strict.map((one) => `${nameOf(one)}${colon} ${WHY_NO_ESTIMATE[one.reason][language]}`);
  return [describeSample(summary)[language], ...missing];
}

export function hasEstimates({ runs }: { runs: readonly { scores: readonly Pick<Score, 'sampled'>[] }[] }): boolean {
  return runs.some(({ scores }) => scores.some(({ sampled }) => sampled));
}

/** Each measure and reason once. */
export function distinctMissing(runs: readonly { missing: readonly MissingEstimate[] }[]): MissingEstimate[] {
  const all = runs.flatMap(({ missing }) => missing);
  return [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
}

/** For the statement of what models' labels do in a task. */
export function useOfModel(model: string): Localized {
  return {
    en: `The labels of the model "${model}" serve to narrow the scores that are estimated from a sample.`,
    fr: `Les jugements du modèle « ${model} » servent à resserrer les scores estimés d’après un échantillon.`,
  };
}
