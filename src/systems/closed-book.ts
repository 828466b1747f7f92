import { z } from 'zod';
import { both } from '../evaluation/language.js';
import type { ChatRequest } from '../models/requests.js';
import { answerOf } from './answer.js';
import { askFor } from './prompt.js';
import type { AskedQuestion, Context, System } from './system.js';

const SETTINGS = z.object({ cards: z.stringbool().default(false) });
type Settings = z.output<typeof SETTINGS>;

async function requestFor(question: AskedQuestion, context: Context<Settings>): Promise<ChatRequest> {
  const card = context.settings.cards ? question.fields['card'] : undefined;
  return askFor(context, question, { card, images: await context.images(question) });
}

export const closedBook: System<Settings> = {
  summary: both('The model answers from memory.', 'Le modèle répond de mémoire.'),
  kinds: ['qa', 'text', 'classification', 'longform', 'decomposed', 'probes'],
  reads: 'nothing',
  settings: SETTINGS,
  plan: async (question, context) => [await requestFor(question, context)],
  start: (context) => async (question) => {
    const { text } = await context.model.chat(await requestFor(question, context));
    return answerOf(context, question, { text, trace: [{ kind: 'reply', text }] });
  },
};
