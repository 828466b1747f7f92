import type { TaskSetup } from '../../evaluation/rules.js';
import { itemsIn, responseWith } from '../../systems/replies.js';
import type { AnswerForm } from '../../systems/system.js';
import { MASK } from './build.js';

const MOST_NAMES = 5;
const TOKENS_A_NAME = 16;

export function probesForm({ language, rules }: TaskSetup): AnswerForm {
  const count = Math.min(MOST_NAMES, rules.maxAnswers.factual);
  const instruction = {
    en: `Give ${count} different names that could fill the blank (${MASK}), the likeliest first: one a line, and nothing else.`,
    fr: `Donne ${count} noms différents qui pourraient remplir le blanc (${MASK}), le plus probable d’abord : un par ligne, et rien d’autre.`,
  };
  return {
    instruction: () => instruction[language],
    show: ({ text }) => text,
    maxTokens: () => count * TOKENS_A_NAME,
    read: (text) => itemsIn(text).slice(0, count).map(responseWith),
  };
}
