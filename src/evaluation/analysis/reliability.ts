import type { Localized } from '../language.js';
import type { Unit } from '../model.js';
import type { Explained } from '../statistics/agreement-wording.js';

export const RELIABILITY_CHECKS = {
  stability: {
    title: { en: 'Ranking under each judge’s own labels', fr: 'Classement selon les jugements de chaque juge' },
    definition: {
      en: 'The runs are scored with the labels of one judge, then of another, on the questions that both labelled whole. Kendall’s tau is 1 when the two rankings are the same.',
      fr: 'Les runs sont notés avec les jugements d’un juge, puis d’un autre, sur les questions que tous deux ont jugées en entier. Le tau de Kendall vaut 1 quand les deux classements sont identiques.',
    },
  },
  reusability: {
    title: { en: 'Reusability', fr: 'Réutilisabilité' },
    definition: {
      en: 'Each team is scored as if it had not taken part: what it alone gave is then unjudged, and counts as wrong. The drop is what a new system can expect to lose with these judgments.',
      fr: 'Chaque équipe est notée comme si elle n’avait pas participé : ce qu’elle seule a donné reste alors sans verdict, et compte comme faux. La baisse est ce qu’un nouveau système peut s’attendre à perdre avec ces jugements.',
    },
  },
  estimate: {
    title: { en: 'Automatic estimate', fr: 'Estimation automatique' },
    definition: {
      en: 'A response without a verdict is given the share of credited items among the judged ones that resemble the known answers in the same way. The estimate is checked by leaving each team out in turn. It never replaces a verdict.',
      fr: 'Une réponse sans verdict reçoit la part d’items crédités parmi les items jugés qui ressemblent de la même façon aux réponses connues. L’estimation est vérifiée en écartant chaque équipe tour à tour. Elle ne remplace jamais un verdict.',
    },
  },
} as const satisfies Record<string, Explained>;

interface TwoRankings {
  unit: Unit;
  measure: string;
  /** Kendall's tau-b between them. */
  tau: number | null;
}

export interface Stability extends TwoRankings {
  judges: string[];
  questions: number;
  /** With a score for each judge. */
  runs: { id: string; scores: number[] }[];
}

export interface Reusability extends TwoRankings {
  runs: { id: string; official: number; leftOut: number }[];
  meanDrop: number;
  largestDrop: number;
}

export interface EstimateCheck extends TwoRankings {
  runs: { id: string; official: number; estimate: number }[];
  meanError: number;
  largestError: number;
}

/** How far the judgments can be trusted: across judges, and for a system that did not take part. */
export interface Reliability {
  stability: Stability[];
  reusability: Reusability[];
  estimate: EstimateCheck[];
}

export const NO_RELIABILITY: Reliability = { stability: [], reusability: [], estimate: [] };

/** Any of the checks, as pages, sheets and commands show it: the runs, scored in two ways. */
export interface ShownCheck extends TwoRankings {
  check: keyof Reliability;
  ways: Localized[];
  runs: { id: string; scores: number[] }[];
  /** What sums it up, beside tau. */
  figures: { title: Localized; value: number; isCount?: true }[];
}

const OFFICIAL = { en: 'Official', fr: 'Officiel' };

export function shownChecks(reliability: Reliability, nameOf: (judge: string) => string = String): ShownCheck[] {
  const stability = reliability.stability.map((one): ShownCheck => ({
    ...one,
    check: 'stability',
    ways: one.judges.map((judge) => ({ en: nameOf(judge), fr: nameOf(judge) })),
    figures: [{ title: { en: 'Questions', fr: 'Questions' }, value: one.questions, isCount: true }],
  }));
  const reusability = reliability.reusability.map((one): ShownCheck => ({
    ...one,
    check: 'reusability',
    ways: [OFFICIAL, { en: 'Its team left out', fr: 'Sans son équipe' }],
    runs: one.runs.map(({ id, official, leftOut }) => ({ id, scores: [official, leftOut] })),
    figures: [
      { title: { en: 'Mean drop', fr: 'Baisse moyenne' }, value: one.meanDrop },
      { title: { en: 'Largest drop', fr: 'Plus forte baisse' }, value: one.largestDrop },
    ],
  }));
  const estimates = reliability.estimate.map((one): ShownCheck => ({
    ...one,
    check: 'estimate',
    ways: [OFFICIAL, RELIABILITY_CHECKS.estimate.title],
    runs: one.runs.map(({ id, official, estimate }) => ({ id, scores: [official, estimate] })),
    figures: [
      { title: { en: 'Mean error', fr: 'Erreur moyenne' }, value: one.meanError },
      { title: { en: 'Largest error', fr: 'Plus forte erreur' }, value: one.largestError },
    ],
  }));
  return [...stability, ...reusability, ...estimates];
}
