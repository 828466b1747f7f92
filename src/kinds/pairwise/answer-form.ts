import { both } from '../../evaluation/language.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { responseWith } from '../../systems/replies.js';
import type { AnswerForm } from '../../systems/system.js';
import { wholeText } from '../plain/whole-text.js';

const INSTRUCTION = both(
  'Write the text that the prompt calls for, and nothing else.',
  'Écris le texte qu’appelle le sujet, et rien d’autre.',
);

export const pairwiseForm = ({ language }: TaskSetup): AnswerForm => ({
  instruction: () => INSTRUCTION[language],
  show: ({ text }) => text,
  maxTokens: () => 1024,
  read: (text) => [responseWith(wholeText(text))],
});
