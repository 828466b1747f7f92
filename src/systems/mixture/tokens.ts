import type { Language } from '../../evaluation/language.js';
import type { ChatRequest } from '../../models/requests.js';

/** Some servers give a token as the vocabulary spells it. */
export function textOfToken(token: string): string {
  return token.replace(/[▁Ġ]/g, ' ').replace(/Ċ|<0x0A>/g, '\n');
}

const ANSWER: Record<Language, string> = { en: 'Answer:', fr: 'Réponse :' };

/** A chat request as one text, for the route `/completions`. The answer comes next. */
export function asPrompt({ messages }: ChatRequest, language: Language): string {
  const texts = messages.flatMap(({ content }) => (typeof content === 'string' ? [content] : []));
  return [...texts, ANSWER[language]].join('\n\n');
}
