import { both } from '../../evaluation/language.js';
import { NIL, type Question } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { responseWith, withoutAnnouncement } from '../../systems/replies.js';
import type { AnswerForm } from '../../systems/system.js';
import { wholeText } from '../plain/whole-text.js';
import { settingsOf } from '../settings.js';
import { RANKING_SETTINGS } from './measures.js';

const SHORT = {
  tokens: 48,
  instruction: both(
    'Answer the question in a few words, with no sentence around them.',
    'Réponds à la question en quelques mots, sans faire de phrase.',
  ),
};
const LONG = {
  tokens: 256,
  instruction: both('Answer the question in one or two sentences.', 'Réponds à la question en une ou deux phrases.'),
};
const QUESTION = {
  tokens: 96,
  instruction: both(
    'Write one question to which the given text is the answer, and nothing else.',
    'Écris une question dont le texte donné est la réponse, et rien d’autre.',
  ),
};
const FROM_PASSAGES = both('Rely on the passages.', 'Appuie-toi sur les passages.');
/** Unlike an empty answer, it does not claim that the question has none. */
const GAVE_UP = '∅';

/** A team, which has no key, cannot tell. */
function nilMayEarn(questions: readonly Question[]): boolean {
  const key = questions.flatMap(({ answers }) => answers);
  return key.length === 0 || key.includes(NIL);
}

/** The measure that ranks the runs says what sort of text the task wants. */
export function textForm({ language, rules }: TaskSetup, questions: readonly Question[]): AnswerForm {
  const measure = rules.measure ?? settingsOf(RANKING_SETTINGS, rules).rank_by ?? 'em';
  const { tokens, instruction } =
    measure === 'q_bleu1' ? QUESTION : /^(rouge_l|bleu1|distinct3)$/.test(measure) ? LONG : SHORT;
  return {
    listsEvidence: true,
    inPlaceOfEmpty: nilMayEarn(questions) ? GAVE_UP : '',
    instruction: (_question, hasPassages) =>
      hasPassages ? `${instruction[language]} ${FROM_PASSAGES[language]}` : instruction[language],
    show: ({ text }) => text,
    maxTokens: () => tokens,
    read(text) {
      const answer = wholeText(withoutAnnouncement(text));
      return answer === '' ? [] : [responseWith(answer === `${NIL}.` ? NIL : answer)];
    },
  };
}
