import type { Language, Localized } from '../../evaluation/language.js';
import type { Label, QuestionType, ScoreUnit } from '../../evaluation/model.js';

export const UNIT_NAMES: Record<ScoreUnit, Localized> = {
  answer: { en: 'answers', fr: 'réponses' },
  passage: { en: 'passages', fr: 'passages' },
  document: { en: 'documents', fr: 'documents' },
};

export const TYPE_NAMES: Record<QuestionType, Localized> = {
  factual: { en: 'factual', fr: 'factuelle' },
  list: { en: 'list', fr: 'liste' },
  definition: { en: 'definition', fr: 'définition' },
  yesno: { en: 'yes/no', fr: 'oui/non' },
};

export const LABEL_NAMES: Record<Label, Localized> = {
  correct: { en: 'correct', fr: 'correct' },
  incorrect: { en: 'incorrect', fr: 'incorrect' },
  inexact: { en: 'inexact', fr: 'inexact' },
  unsupported: { en: 'unsupported', fr: 'non justifié' },
};

export function labelNames(labels: readonly Label[], language: Language): string {
  return labels.map((label) => LABEL_NAMES[label][language]).join(' + ');
}

export const STANDING_NAMES = {
  official: { en: 'official', fr: 'officiel' },
  unofficial: { en: 'unofficial', fr: 'non officiel' },
  baseline: { en: 'baseline', fr: 'référence' },
  later: { en: 'later run', fr: 'run ultérieur' },
  disqualified: { en: 'disqualified', fr: 'disqualifié' },
} as const satisfies Record<string, Localized>;

export const SUBSET_NAMES = new Map<string, Localized>([
  ['wording=original', { en: 'original wording', fr: 'formulation d’origine' }],
  ['wording=reworded', { en: 'reworded', fr: 'reformulée' }],
]);

/** Why an item has its verdict, or has none. */
export const GROUND_NAMES = {
  agreement: { en: 'the judges agree', fr: 'accord des juges' },
  adjudicator: { en: 'adjudicated', fr: 'arbitrage' },
  given: { en: 'imported verdict', fr: 'verdict importé' },
  rule: { en: 'the task’s rule', fr: 'règle de la tâche' },
  loose: { en: 'near-identical item', fr: 'item presque identique' },
  key: { en: 'the key', fr: 'corrigé' },
  model: { en: 'one judge and a model', fr: 'un juge et un modèle' },
  settled: { en: 'judgments averaged', fr: 'moyenne des jugements' },
  awaiting: { en: 'awaits labels', fr: 'attend des jugements' },
  disputed: { en: 'awaits adjudication', fr: 'attend un arbitrage' },
} as const satisfies Record<string, Localized>;

export const WORDS = {
  lenient: { en: 'Lenient', fr: 'Mode tolérant' },
  summary: { en: 'Summary', fr: 'Résumé' },
  byType: { en: 'By type', fr: 'Par type' },
  measures: { en: 'Measures', fr: 'Mesures' },
  significance: { en: 'Significance', fr: 'Significativité' },
  agreement: { en: 'Agreement', fr: 'Accord' },
  difficulty: { en: 'Difficulty', fr: 'Difficulté' },
  lowest: { en: 'Difficulty, lower bound', fr: 'Difficulté, borne basse' },
  reliability: { en: 'Reliability', fr: 'Fiabilité' },
  judgments: { en: 'Judgments', fr: 'Jugements' },
  against: { en: 'Against', fr: 'Contre' },
  measure: { en: 'Measure', fr: 'Mesure' },
  subset: { en: 'Type or tag', fr: 'Type ou attribut' },
  score: { en: 'Score', fr: 'Score' },
  value: { en: 'Value', fr: 'Valeur' },
  low: { en: '95% interval, from', fr: 'Intervalle à 95 %, de' },
  high: { en: '95% interval, to', fr: 'Intervalle à 95 %, à' },
  interval: { en: '95% interval', fr: 'Intervalle à 95 %' },
  groups: { en: 'Groups', fr: 'Groupes' },
  judged: { en: 'Judged share', fr: 'Part jugée' },
  rankedRuns: { en: 'Runs', fr: 'Runs' },
  bestRun: { en: 'Best run', fr: 'Meilleur run' },
  closeRuns: { en: 'Cannot be told from it', fr: 'Ne s’en distinguent pas' },
  runA: { en: 'Run A', fr: 'Run A' },
  runB: { en: 'Run B', fr: 'Run B' },
  difference: { en: 'A − B', fr: 'A − B' },
  p: { en: 'p', fr: 'p' },
  adjustedP: { en: 'Adjusted p', fr: 'p ajusté' },
  distinct: { en: 'The runs differ', fr: 'Les runs diffèrent' },
  rangesOverlap: { en: 'no: verdicts are missing', fr: 'non : il manque des verdicts' },
  unit: { en: 'Unit', fr: 'Unité' },
  judges: { en: 'Judges', fr: 'Juges' },
  allJudges: { en: 'all', fr: 'tous' },
  items: { en: 'Items', fr: 'Items' },
  discrimination: { en: 'Discrimination', fr: 'Discrimination' },
  unanswered: { en: 'Nobody answered', fr: 'Personne n’a trouvé' },
  check: { en: 'Check (first / second)', fr: 'Contrôle (premier / second)' },
  firstScore: { en: 'First score', fr: 'Premier score' },
  secondScore: { en: 'Second score', fr: 'Second score' },
  tau: { en: 'Kendall’s tau', fr: 'Tau de Kendall' },
  verdict: { en: 'Verdict', fr: 'Verdict' },
  ground: { en: 'Ground', fr: 'Fondement' },
  labels: { en: 'Judges’ labels', fr: 'Jugements' },
  adjudication: { en: 'Adjudication', fr: 'Arbitrage' },
  runs: { en: 'Given by', fr: 'Donné par' },
  standing: { en: 'Standing', fr: 'Statut' },
  reason: { en: 'Reason', fr: 'Motif' },
  uploadedByOrganizer: { en: 'Uploaded by an organizer', fr: 'Déposé par un organisateur' },
  pseudonym: { en: 'Pseudonym', fr: 'Pseudonyme' },
  ranking: { en: 'Ranking', fr: 'Classement' },
  questions: { en: 'Questions', fr: 'Questions' },
  about: { en: 'About', fr: 'À propos' },
  rank: { en: 'Rank', fr: 'Rang' },
  team: { en: 'Team', fr: 'Équipe' },
  run: { en: 'Run', fr: 'Run' },
  question: { en: 'Question', fr: 'Question' },
  type: { en: 'Type', fr: 'Type' },
  text: { en: 'Text', fr: 'Texte' },
  upperBound: { en: 'upper bound', fr: 'borne haute' },
  judgedShare: { en: 'judged share', fr: 'part jugée' },
  range: { en: 'upper bound, judged share', fr: 'borne haute, part jugée' },
  provisional: { en: 'Provisional', fr: 'Provisoire' },
  yes: { en: 'yes', fr: 'oui' },
  no: { en: 'no', fr: 'non' },
  notAvailable: { en: 'n/a', fr: 'n/a' },
  subject: { en: 'Subject', fr: 'Sujet' },
  detail: { en: 'Detail', fr: 'Détail' },
  title: { en: 'Title', fr: 'Titre' },
  provenance: { en: 'Provenance', fr: 'Provenance' },
  task: { en: 'Task', fr: 'Tâche' },
  sheets: { en: 'Sheets:', fr: 'Feuilles :' },
  rankedBy: { en: 'Ranked by:', fr: 'Classement selon :' },
  credited: { en: 'Credited labels:', fr: 'Jugements crédités :' },
} as const satisfies Record<string, Localized>;

export const EXPLANATIONS = {
  lenient: {
    en: 'The same measure, crediting correct and unsupported answers.',
    fr: 'La même mesure, en créditant les réponses correctes et les réponses non justifiées.',
  },
  paperTable: {
    en: 'In brackets, 95% bootstrap intervals. Runs that share a letter cannot be told apart (paired randomisation test with Holm’s adjustment, at 0.05).',
    fr: 'Entre crochets, intervalles bootstrap à 95 %. Des runs qui ont une lettre en commun ne peuvent pas être départagés (test de randomisation apparié avec ajustement de Holm, au seuil de 0,05).',
  },
  paperRange: {
    en: 'A range runs from counting the missing judgments against the run to counting them for it; intervals and tests are those of its lower end.',
    fr: 'Une fourchette va du cas où les jugements manquants sont défavorables au run à celui où ils lui sont favorables ; intervalles et tests portent sur sa borne basse.',
  },
  range: {
    en: 'Some judgments are missing. A score counts them against the run, as wrong responses or as votes for its rival; its upper bound counts them all for the run. The judged share is the part of the verdicts or votes that are in.',
    fr: 'Il manque des jugements. Un score les compte contre le run, comme des réponses fausses ou des votes pour son rival ; sa borne haute les compte tous en sa faveur. La part jugée est la proportion des verdicts ou des votes déjà rendus.',
  },
  notAvailable: {
    en: 'There is nothing to measure, as when a run gives passages but no short answers.',
    fr: 'Il n’y a rien à mesurer, par exemple quand un run donne des passages sans réponses courtes.',
  },
} as const satisfies Record<string, Localized>;
