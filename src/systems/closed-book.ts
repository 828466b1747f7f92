import { z } from 'zod';
import { both } from '../evaluation/language.js';
import type { ChatRequest } from '../models/requests.js';
import { answerOf } from './answer.js';
import { askFor, replySteps } from './prompt.js';
import type { AskedQuestion, Context, System } from './system.js';

const SETTINGS = z.object({ cards: z.enum(['both', 'with', 'without']).default('both') });
type Settings = z.output<typeof SETTINGS>;

const WITH_CARDS = both('With the knowledge cards', 'Avec les fiches de connaissances');

async function requestFor(question: AskedQuestion, context: Context<Settings>): Promise<ChatRequest> {
  const card = context.settings.cards === 'with' ? question.fields['card'] : undefined;
  return askFor(context, question, { card, images: await context.images(question) });
}

export const closedBook: System<Settings> = {
  summary: both('The model answers from memory.', 'Le modèle répond de mémoire.'),
  gives: ['short-answer', 'long-answer', 'recall'],
  reads: 'nothing',
  settings: SETTINGS,
  variant(questions, { cards }) {
    const isWanted = cards === 'both' && questions.some(({ fields }) => fields['card']);
    return isWanted ? { suffix: 'cards', difference: WITH_CARDS, settings: { cards: 'with' } } : null;
  },
  plan: async (question, context) => [await requestFor(question, context)],
  start: (context) => async (question) => {
    const reply = await context.model.chat(await requestFor(question, context));
    return answerOf(context, question, { text: reply.text, trace: replySteps(reply, context) });
  },
};
