import { yesNoKey } from '../../evaluation/keys.js';
import { both, type Language, type Localized } from '../../evaluation/language.js';
import { NIL, type QuestionType } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { itemsIn, linesIn, responseWith } from '../../systems/replies.js';
import type { AnswerForm, AskedQuestion, SystemResponse } from '../../systems/system.js';
import { supportFor } from './support.js';

const INSTRUCTIONS: Record<QuestionType, Localized> = {
  factual: both(
    'Answer the question in a few words, with no sentence around them.',
    'Réponds à la question en quelques mots, sans faire de phrase.',
  ),
  definition: both(
    'Answer the question with one short definition.',
    'Réponds à la question par une courte définition.',
  ),
  yesno: both('Answer the question with yes or no alone.', 'Réponds à la question par oui ou non, sans rien ajouter.'),
  list: both(
    'Answer the question with a list: one item a line, and nothing else.',
    'Réponds à la question par une liste : un élément par ligne, et rien d’autre.',
  ),
};
const FROM_PASSAGES = both(
  'Rely on the passages. If they hold no answer, write NIL.',
  'Appuie-toi sur les passages. S’ils ne contiennent pas de réponse, écris NIL.',
);
const YES_NO = { yes: both('yes', 'oui'), no: both('no', 'non') };
/** "No one knows" and "No information is given" are not a no. */
const FIRST_WORD = /^\P{L}*(yes(?= )|oui(?= )|no(?= (?:it|he|she|they|there) )|\p{L}+(?=\s*(?:[^\p{L}\s-]|- |$)))/iu;
const TOKENS_AN_ANSWER = 64;
const TOKENS_AN_ITEM = 24;

const SAYS_NIL: SystemResponse = { nil: true, document: null, answer: null, passage: null, score: null };
const isNil = (answer: string): boolean => answer.replace(/\.$/, '') === NIL;

function answersIn(text: string, { type }: AskedQuestion, language: Language): string[] {
  if (type === 'list') return itemsIn(text);
  const [first] = linesIn(text);
  if (first === undefined) return [];
  if (type !== 'yesno' || isNil(first)) return [first];
  const said = yesNoKey(FIRST_WORD.exec(first)?.[1] ?? '');
  return said ? [YES_NO[said][language]] : [];
}

export function qaForm(setup: TaskSetup): AnswerForm {
  const { language, rules, hasDocuments } = setup;
  return {
    citesPassages: hasDocuments,
    instruction: ({ type }, hasPassages) =>
      hasPassages ? `${INSTRUCTIONS[type][language]} ${FROM_PASSAGES[language]}` : INSTRUCTIONS[type][language],
    show: ({ text }) => text,
    maxTokens: ({ type }) => (type === 'list' ? TOKENS_AN_ITEM * rules.maxAnswers.list : TOKENS_AN_ANSWER),
    read(text, question, passages) {
      const said = answersIn(text, question, language);
      if (said.length > 0 && said.every(isNil)) return [SAYS_NIL];
      const answers = said.filter((answer) => !isNil(answer)).slice(0, rules.maxAnswers[question.type]);
      if (!hasDocuments) return answers.map(responseWith);
      return answers.flatMap((answer) => {
        const support = supportFor(answer, question, passages, setup);
        return support ? { ...responseWith(answer), ...support } : [];
      });
    },
  };
}
