// Chooses the document and the extract that go with a model's answer.
import { NIL, type RunResponse } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { sentenceSpans } from '../../search/sentences.js';
import { type Token, termsOf, tokensOf } from '../../search/terms.js';
import type { AskedQuestion, Passage } from '../../systems/system.js';

interface Extract {
  document: string;
  text: string;
  tokens: Token[];
  opensSentence: boolean;
}

/** From each word on, as many whole words as the limit allows. */
function extractsOf({ document, text }: Passage, { language, rules }: TaskSetup): Extract[] {
  const all = tokensOf(text, language);
  const openings = new Set(sentenceSpans(text).map(({ start }) => start));
  return all.flatMap(({ start }, at) => {
    const limit = start + rules.maxPassage;
    const tokens = all.slice(at, at + rules.maxPassage).filter(({ end }) => end <= limit);
    const end = text.length <= limit ? text.length : tokens.at(-1)?.end;
    return end ? { document, text: text.slice(start, end), tokens, opensSentence: openings.has(start) } : [];
  });
}

/**
 * The extract that holds most of the answer's words, then most of the question's, then opens a sentence. Of equals,
 * the first. Null if there is no passage.
 */
export function supportFor(
  answer: string,
  question: AskedQuestion,
  passages: readonly Passage[],
  setup: TaskSetup,
): Pick<RunResponse, 'document' | 'passage'> | null {
  const answered = new Set(question.type === 'yesno' ? [] : termsOf(answer, setup.language));
  const asked = new Set(termsOf(question.text, setup.language));
  const fitOf = ({ tokens, opensSentence }: Extract): number => {
    const terms = [...new Set(tokens.map(({ term }) => term))];
    const held = (sought: Set<string>): number => terms.filter((term) => sought.has(term)).length;
    return held(answered) * (asked.size + 1) + held(asked) + (opensSentence ? 0.5 : 0);
  };
  const [best] = passages
    .filter(({ document }) => document !== NIL)
    .flatMap((passage) => extractsOf(passage, setup))
    .map((extract) => ({ ...extract, fit: fitOf(extract) }))
    .sort((a, b) => b.fit - a.fit);
  return best ? { document: best.document, passage: setup.rules.units.includes('passage') ? best.text : null } : null;
}
