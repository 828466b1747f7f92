import type { JudgmentRole, Label, QuestionType, Unit } from '../../evaluation/model.js';
import { vocabulary } from './columns.js';

const QUESTION_ID =
  'qid, question id, id question, id de la question, identifiant, identifiant de la question, query id, topic id, qno, ' +
  'question number, numéro de question, numéro de la question, n° question, n° de question, num question';

const ITEM = {
  question: `id, topic, ${QUESTION_ID}`,
  document: 'doc, docid, docno, document id, id document, id doc, id du document, identifiant du document',
  answer:
    'réponse, réponse courte, réponse exacte, short answer, exact answer, answer string, answer text, prediction, predicted answer',
  passage: 'extrait, snippet, passage text, justification',
};

export const QUESTION_SYNONYMS = vocabulary({
  id: `numéro, num, n°, ${QUESTION_ID}`,
  text: 'question, texte, question text, texte de la question, libellé, énoncé, intitulé, query',
  type: 'question type, type de question, qtype',
  expected_count: 'nombre attendu, nombre de réponses attendues, nombre de réponses, nb réponses',
  answers:
    'answer, réponses, réponse, known answers, gold answers, réponses connues, réponses attendues, réponse attendue',
  rewording_of: 'reformulation de, variant of, variante de',
  withdrawn: 'retirée, motif de retrait',
});

export const RUN_SYNONYMS = vocabulary({
  ...ITEM,
  rank: 'rang, position, classement, answer rank',
  score: 'confidence, confiance, score de confiance',
});

export const JUDGMENT_SYNONYMS = vocabulary({
  ...ITEM,
  label: 'judgment, judgement, jugement, étiquette, verdict',
  unit: 'unité',
  judge: 'juge, assessor, assesseur, annotator, annotateur, évaluateur',
  class: 'classe',
  referred: 'renvoyé, à arbitrer',
  comment: 'commentaire, comments, commentaires, remarque',
});

/** TREC's "other" questions are its definitions. */
export const TYPE_WORDS = vocabulary<QuestionType>({
  factual: 'factoid, factuelle, factuel, factoïde, F',
  list: 'liste, L',
  definition: 'other, def, D',
  yesno: 'oui/non, yes or no, oui ou non, boolean, booléenne, booléen, B',
});

export const LABEL_WORDS = vocabulary<Label>({
  correct: 'correcte, right, juste, R',
  incorrect: 'incorrecte, wrong, faux, fausse, W',
  inexact: 'inexacte, X',
  unsupported: 'non justifié, non justifiée, not supported, U',
});

export const TREC_LABEL_CODES: ReadonlyMap<number | null, Label> = new Map([
  [-1, 'incorrect'],
  [1, 'correct'],
  [2, 'unsupported'],
  [3, 'inexact'],
]);

export const UNIT_WORDS = vocabulary<Unit>({ answer: 'réponse, réponse courte, short answer', passage: 'extrait' });

export const ROLE_WORDS = vocabulary<JudgmentRole>({ judge: 'juge', adjudicator: 'arbitre', verdict: 'verdict' });
