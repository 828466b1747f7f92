import { both, type Localized } from '../../evaluation/language.js';
import { NIL, type QuestionType, type Unit } from '../../evaluation/model.js';
import { documentPart, type ItemReading, type ShownDocument, type TextPart } from '../item-type.js';

interface Example {
  question: string;
  type: QuestionType;
  known: string[];
  unit: Unit;
  answer: string | null;
  passages: string[];
  document: ShownDocument | null;
}

const WITHOUT_DOCUMENTS = [
  both(
    'A system answered a question. Judge its answer by the known answers, and by what you know. Other words for the same thing are right too.',
    'Un système a répondu à une question. Jugez sa réponse d’après les réponses connues et vos connaissances. D’autres mots pour la même chose sont justes aussi.',
  ),
  both(
    'correct: the answer is right. incorrect: it is wrong. inexact: it is right, but says too much or too little. There is no document, so never choose unsupported.',
    'correct : la réponse est juste. incorrect : elle est fausse. inexact : elle est juste, mais en dit trop ou pas assez. Il n’y a pas de document : ne choisissez jamais unsupported.',
  ),
];

const WITH_DOCUMENTS = [
  both(
    'A system answered a question from a document. What is true is what that document says. The known answers help, and others may be right too.',
    'Un système a répondu à une question d’après un document. Est vrai ce que dit ce document. Les réponses connues aident, et d’autres peuvent être justes aussi.',
  ),
  both(
    'For an answer, take the first label that fits. incorrect: it is wrong. unsupported: it is right, but the document does not justify it. inexact: it is right and justified, but says too much or too little. correct: it is right, justified and exact.',
    'Pour une réponse, prenez le premier jugement qui convient. incorrect : elle est fausse. unsupported : elle est juste, mais le document ne la justifie pas. inexact : elle est juste et justifiée, mais en dit trop ou pas assez. correct : elle est juste, justifiée et exacte.',
  ),
];

const PASSAGES = both(
  'A passage is correct if it holds and justifies a right answer, and otherwise incorrect.',
  'Un passage est correct s’il contient et justifie une réponse juste, et incorrect sinon.',
);

const QUESTION_TITLES: Record<QuestionType, Localized> = {
  factual: both('Question', 'Question'),
  definition: both('Question, which asks for a definition', 'Question, qui demande une définition'),
  yesno: both('Question, to be answered by yes or no', 'Question, qui appelle oui ou non'),
  list: both(
    'Question, which asks for a list (judge one member of it)',
    'Question, qui demande une liste (jugez un seul de ses éléments)',
  ),
};

const NIL_MEANING = both(
  'Known answers (NIL: the documents hold no answer)',
  'Réponses connues (NIL : les documents n’ont pas la réponse)',
);

/** Many runs may give one answer, each with its own passage. */
const MOST_PASSAGES = 3;

function partsOf({ question, type, known, unit, answer, passages: all, document }: Example): TextPart[] {
  const passages = all.slice(0, MOST_PASSAGES);
  const parts: TextPart[] = [{ title: QUESTION_TITLES[type], text: question }];
  if (known.length > 0) {
    const title = known.includes(NIL) ? NIL_MEANING : both('Known answers', 'Réponses connues');
    parts.push({ title, text: known.join('\n') });
  }
  if (document) parts.push(documentPart(document, [...passages, answer ?? '', question]));
  const ofPassage =
    unit === 'passage'
      ? both('Passage to judge', 'Passage à juger')
      : both('Passage given with the answer', 'Passage donné avec la réponse');
  for (const text of passages) parts.push({ title: ofPassage, text });
  if (answer !== null) parts.push({ title: both('Answer to judge', 'Réponse à juger'), text: answer });
  return parts;
}

/** Answers and passages, as a model reads them. */
export const answerReading: ItemReading<Example> = {
  instructions: ({ hasDocuments, rules }) => [
    ...(hasDocuments ? WITH_DOCUMENTS : WITHOUT_DOCUMENTS),
    ...(rules.units.includes('passage') ? [PASSAGES] : []),
  ],
  partsOf,
};
