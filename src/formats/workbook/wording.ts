import type { Localized } from '../../evaluation/language.js';
import type { Label, QuestionType, Unit } from '../../evaluation/model.js';

export const UNIT_NAMES: Record<Unit, Localized> = {
  answer: { en: 'answers', fr: 'réponses' },
  passage: { en: 'passages', fr: 'passages' },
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

export const STANDING_NAMES = {
  official: { en: 'official', fr: 'officiel' },
  unofficial: { en: 'unofficial', fr: 'non officiel' },
  baseline: { en: 'baseline', fr: 'référence' },
  disqualified: { en: 'disqualified', fr: 'disqualifié' },
} as const satisfies Record<string, Localized>;

export const WORDS = {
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
  provisional: { en: 'Provisional', fr: 'Provisoire' },
  alwaysYes: { en: 'Always yes', fr: 'Toujours oui' },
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
  credited: { en: 'Credited labels:', fr: 'Étiquettes créditées :' },
} as const satisfies Record<string, Localized>;

export const EXPLANATIONS = {
  range: {
    en: 'Some responses have no verdict yet. A score counts them as wrong; its upper bound counts them all as right. The judged share is the part of the responses that have a verdict.',
    fr: 'Certaines réponses n’ont pas encore de verdict. Un score les compte comme fausses ; sa borne haute les compte toutes comme justes. La part jugée est la proportion de réponses qui ont un verdict.',
  },
  provisional: {
    en: 'A verdict still to come could change whether a question is NIL, or the size or the classes of a list, and move a score out of its range.',
    fr: 'Un verdict à venir pourrait changer le statut NIL d’une question, ou la taille ou les classes d’une liste, et faire sortir un score de sa fourchette.',
  },
  alwaysYes: {
    en: 'The MRR, on the yes/no questions, of a run that always says yes and always justifies it.',
    fr: 'Le MRR, sur les questions oui/non, d’un run qui répond toujours oui et le justifie toujours.',
  },
  notAvailable: {
    en: 'There is nothing to measure, as when a run gives passages but no short answers.',
    fr: 'Il n’y a rien à mesurer, par exemple quand un run donne des passages sans réponses courtes.',
  },
} as const satisfies Record<string, Localized>;
