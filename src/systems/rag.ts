import { z } from 'zod';
import { both } from '../evaluation/language.js';
import { answerOf } from './answer.js';
import { askFor, passageSteps, replySteps } from './prompt.js';
import type { System } from './system.js';

export const rag: System = {
  summary: both(
    'The model answers from the best passages, which it reads together.',
    'Le modèle répond d’après les meilleurs passages, qu’il lit ensemble.',
  ),
  gives: ['short-answer', 'long-answer'],
  reads: 'passages',
  settings: z.object({}),
  plan: async (question, context) => [askFor(context, question, { passages: await context.passages(question) })],
  start: (context) => async (question) => {
    const passages = await context.passages(question);
    const reply = await context.model.chat(askFor(context, question, { passages }));
    const trace = [...passageSteps(passages), ...replySteps(reply, context)];
    return answerOf(context, question, { text: reply.text, passages, trace });
  },
};
