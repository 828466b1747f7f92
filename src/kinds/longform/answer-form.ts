import { both } from '../../evaluation/language.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { sentencesOf } from '../../systems/passages.js';
import { firstWords, responseWith } from '../../systems/replies.js';
import type { AnswerForm, Passage } from '../../systems/system.js';
import { MOST_WORDS } from '../plain/check-answers.js';
import { wholeText } from '../plain/whole-text.js';
import { countWords, type Sentence, textOf } from './sentences.js';
import { settingsIn } from './settings.js';

const CITE = both(
  'Rely on the passages, and end each sentence with the numbers of those that support it, such as [1].',
  'Appuie-toi sur les passages, et termine chaque phrase par les numéros de ceux qui l’étayent, comme [1].',
);
/** What the model is asked for in a task that allows more. */
const USUAL_WORDS = 400;
const TOKENS_A_WORD = 2;
const CITATIONS_A_SENTENCE = 3;

const MARK = String.raw` ?\[\d{1,3}(?:[,;] ?\d{1,3})*\]`;
const MARKS = new RegExp(MARK, 'g');
const MARKS_AFTER_STOP = new RegExp(`([.!?…])((?:${MARK})+)`, 'g');

/** A number that is no passage's cites nothing. */
function sentenceIn(marked: string, passages: readonly Passage[]): Sentence {
  const numbers = marked.match(MARKS)?.flatMap((mark) => mark.match(/\d+/g) ?? []) ?? [];
  const documents = numbers.flatMap((number) => passages[Number(number) - 1]?.document ?? []);
  return { text: marked.replace(MARKS, '').trim(), citations: [...new Set(documents)].slice(0, CITATIONS_A_SENTENCE) };
}

/** Whole sentences, unless the first is already too long. */
function within(limit: number, sentences: readonly Sentence[]): Sentence[] {
  let words = 0;
  const kept = sentences.filter(({ text }) => (words += countWords(text)) <= limit);
  return kept.length > 0 ? kept : sentences.slice(0, 1).map((one) => ({ ...one, text: firstWords(one.text, limit) }));
}

export function longformForm({ language, rules }: TaskSetup): AnswerForm {
  const limit = Math.min(settingsIn(rules).max_words || MOST_WORDS, MOST_WORDS);
  const words = Math.min(limit, USUAL_WORDS);
  const instruction = both(
    `Answer the question in plain sentences, in at most ${words} words.`,
    `Réponds à la question par des phrases simples, en ${words} mots au plus.`,
  )[language];
  return {
    instruction: (_question, hasPassages) => (hasPassages ? `${instruction} ${CITE[language]}` : instruction),
    show: ({ text }) => text,
    maxTokens: () => words * TOKENS_A_WORD,
    read(reply, _question, passages) {
      const marked = wholeText(reply).replace(MARKS_AFTER_STOP, '$2$1').split('\n').flatMap(sentencesOf);
      const given = marked.map((one) => sentenceIn(one, passages)).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
      const sentences = within(limit, given);
      if (sentences.length === 0) return [];
      return [{ ...responseWith(textOf(sentences)), extras: { sentences: JSON.stringify(sentences) } }];
    },
  };
}
