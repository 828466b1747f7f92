import type { Label, QuestionType, Unit } from '../../evaluation/model.js';
import type { JudgmentRole } from '../../evaluation/judging.js';
import type { MODEL_ROLE } from '../../evaluation/model-labels.js';
import { vocabulary } from './columns.js';

// A header is also looked up without its small words, and with its abbreviations written out: see `plainName`.
const QUESTION_ID =
  'qid, question id, id question, id de la question, identifiant, identifier, query id, topic id, qno, ' +
  'identifiant de la question, question number, numéro de question, numéro de la question, n° question, ' +
  'n° de question, num question, numéro question, question numéro, code question';

const ITEM = {
  question: `id, topic, ${QUESTION_ID}`,
  document:
    'doc, docid, docno, document id, id document, id doc, id du document, identifiant du document, ' +
    'numéro document, document numéro, document source, source document, supporting document, document justificatif',
  answer:
    'réponse, réponse courte, réponse exacte, short answer, exact answer, answer string, answer text, prediction, ' +
    'predicted answer, texte réponse, réponse système, system answer, réponse proposée',
  passage:
    'extrait, snippet, passage text, justification, texte passage, passage justificatif, supporting passage, excerpt',
};

export const QUESTION_SYNONYMS = vocabulary({
  id: `numéro, num, n°, no, number, ${QUESTION_ID}`,
  text:
    'question, texte, question text, texte de la question, libellé, énoncé, intitulé, query, texte question, ' +
    'libellé question, énoncé question, intitulé question',
  type: 'question type, type de question, type question, qtype',
  expected_count:
    'nombre attendu, nombre de réponses attendues, nombre de réponses, nb réponses, nombre réponses, nombre réponse, ' +
    'nombre réponses attendues, nombre réponse attendue, nombre attendu réponses, nombre éléments, ' +
    'nombre éléments attendus, nombre items, nombre items attendus, number of answers, number answers, ' +
    'nb answers, num answers, n answers, no of answers, answer count, answers count, expected number, ' +
    'number of expected answers, expected number of answers, expected answer count, number of items, item count',
  answers:
    'answer, réponses, réponse, known answers, known answer, gold answers, gold answer, golden answers, ' +
    'correct answers, correct answer, expected answers, expected answer, reference answers, reference answer, ' +
    'accepted answers, accepted answer, answer key, ground truth, réponses connues, réponse connue, ' +
    'réponses attendues, réponse attendue, bonnes réponses, bonne réponse, réponses correctes, réponse correcte, ' +
    'réponses acceptées, réponse acceptée, réponses référence, réponse référence, corrigé',
  rewording_of:
    'reformulation de, variant of, variante de, reformulation of, paraphrase of, paraphrase de, rephrasing of',
  withdrawn: 'retirée, retiré, question retirée, motif de retrait, motif retrait, raison retrait, withdrawal reason',
});

export const RUN_SYNONYMS = vocabulary({
  ...ITEM,
  rank: 'rang, position, classement, answer rank, ranking, rang réponse, rank answer, numéro réponse, answer numéro',
  score: 'confidence, confiance, score de confiance, score confiance, confidence score, indice confiance',
});

export const JUDGMENT_SYNONYMS = vocabulary({
  ...ITEM,
  label: 'judgment, judgement, jugement, étiquette, verdict, assessment',
  unit: 'unité',
  judge:
    'juge, assessor, assesseur, annotator, annotateur, évaluateur, annotatrice, évaluatrice, evaluator, rater, ' +
    'nom juge, judge name, id juge, judge id, assessor id, annotator id, jugé par, judged by',
  class: 'classe, classe équivalence, equivalence class, classe réponse, answer class',
  referred: 'renvoyé, renvoyée, à arbitrer',
  comment: 'commentaire, comments, commentaires, remarque, remarques, remark, remarks',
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

export const ROLE_WORDS = vocabulary<JudgmentRole | typeof MODEL_ROLE>({
  judge: 'juge',
  adjudicator: 'arbitre',
  verdict: 'verdict',
  model: 'modèle, llm',
});
