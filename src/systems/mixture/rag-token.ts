// RAG-Token (Lewis et al. 2020): each token is the likeliest under p(t) = Σ w(z) p(t | question, z, prefix).
import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import { answerOf } from '../answer.js';
import { passageSteps } from '../prompt.js';
import { size, times } from '../sizes.js';
import type { Answer, AskedQuestion, Context, System } from '../system.js';
import { addTo, byTotal } from '../totals.js';
import { asChat, END, type NextTokens, nextTokensFor } from './next-token.js';
import { readingsOf } from './readings.js';

const SETTINGS = z.object({
  /** The longest answer. Each token takes a call for each passage. */
  tokens: size(1, 1000).default(32),
  /** How many next tokens the endpoint lists. Some list no more than 5. */
  rivals: size(2, 100).default(5),
});
type Settings = z.output<typeof SETTINGS>;

const ENDED = both('End of the answer', 'Fin de la réponse');
const CUT = both('The answer was cut at the limit on tokens.', 'La réponse a été coupée à la limite de tokens.');
const NO_TOKEN = both('The endpoint listed no next token.', 'Le service n’a proposé aucun token suivant.');

async function decode(question: AskedQuestion, context: Context<Settings>, nextTokens: NextTokens): Promise<Answer> {
  const { language } = context.setup;
  const passages = await context.passages(question);
  const readings = readingsOf(context, question, passages);
  const trace: Step[] = [{ kind: 'method', text: 'rag-token' }, ...passageSteps(passages)];
  // A list has a line for each item, and ends at a blank one.
  const lastLineEnd = question.type === 'list' ? /\n\s*\n/ : /\n/;
  let prefix = '';
  const answer = (...last: Step[]): Promise<Answer> => {
    const [text = ''] = prefix.trimStart().split(lastLineEnd);
    return answerOf(context, question, { text, passages, trace: [...trace, ...last, { kind: 'reply', text }] });
  };

  for (let written = 0; written < context.settings.tokens; written++) {
    const mixture = new Map<string, number>();
    for (const { request, weight } of readings) {
      for (const [token, probability] of await nextTokens(request, prefix)) {
        const ends = token.trim() === '' && lastLineEnd.test((prefix + token).trimStart());
        addTo(mixture, ends ? END : token, weight * probability);
      }
    }
    const [best] = byTotal(mixture);
    if (!best) return answer({ kind: 'note', text: NO_TOKEN[language] });
    const [token, score] = best;
    trace.push({ kind: 'vote', text: token === END ? ENDED[language] : JSON.stringify(token), score });
    prefix += token;
    if (token === END || lastLineEnd.test(prefix.trimStart())) return answer();
  }
  return answer({ kind: 'note', text: CUT[language] });
}

export const ragToken: System<Settings> = {
  summary: both(
    'The model reads each passage alone, and their predictions are mixed at every token.',
    'Le modèle lit chaque passage seul, et leurs prédictions sont mélangées à chaque token.',
  ),
  gives: ['short-answer'],
  reads: 'passages',
  settings: SETTINGS,
  plan: async (question, context) =>
    readingsOf(context, question, await context.passages(question)).flatMap(({ request }) =>
      times(context.settings.tokens, asChat(request, '…', context.settings.rivals)),
    ),
  start: async (context) => {
    const nextTokens = await nextTokensFor(context.model, context.settings.rivals, context.setup.language);
    return (question) => decode(question, context, nextTokens);
  },
};
