import { both } from '../../evaluation/language.js';
import { letterAt, optionsIn } from '../../evaluation/options.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { linesIn, responseWith } from '../../systems/replies.js';
import type { AnswerForm, AskedQuestion } from '../../systems/system.js';
import { wholeText } from '../plain/whole-text.js';

// We-Math's rule looks for "Answer" in any language.
const CHOOSE = both(
  'Solve the problem, and reason briefly. End with "Answer:" and the letter of your choice.',
  'Résous le problème, en raisonnant brièvement. Termine par « Answer: » et la lettre de ton choix.',
);
const SOLVE = both('Solve the problem, and give the result alone.', 'Résous le problème, et donne le résultat seul.');

/** A problem's options may be in its text. */
const isChoice = ({ text, fields }: AskedQuestion): boolean =>
  'options' in fields || (/\bA[.):]\s/.test(text) && /\bB[.):]\s/.test(text));

/** Options that cannot be told apart are shown as they are written. */
function show({ text, fields: { options } }: AskedQuestion): string {
  if (options === undefined) return text;
  const lettered = optionsIn(options)?.map((option, place) => `${letterAt(place)}. ${option}`);
  return [text, ...(lettered ?? [options])].join('\n');
}

/** The scorer finds the letter in the reply, by the task's own rule. */
export function decomposedForm({ language }: TaskSetup): AnswerForm {
  return {
    instruction: (question) => (isChoice(question) ? CHOOSE : SOLVE)[language],
    show,
    maxTokens: () => 1024,
    read: (text, question) => (isChoice(question) ? [wholeText(text)] : linesIn(text).slice(-1)).map(responseWith),
  };
}
