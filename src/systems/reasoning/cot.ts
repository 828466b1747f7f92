// Chain of thought: worked examples, then the model's reasoning and its answer, with no retrieval.
import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { ChatRequest } from '../../models/requests.js';
import { replySteps } from '../prompt.js';
import type { AskedQuestion, Context } from '../system.js';
import type { Method } from './method.js';
import { PROMPT_SETTINGS, reasoningPrompt, tokensFor } from './prompts.js';
import { reasoningIn } from './read-reply.js';

const SETTINGS = z.object(PROMPT_SETTINGS);
type Settings = z.output<typeof SETTINGS>;

const NO_ANSWER = both('The reply has no line "Answer:".', 'Le texte n’a pas de ligne « Réponse : ».');

export function reasoningRequest(question: AskedQuestion, context: Context<Settings>): ChatRequest {
  return { messages: reasoningPrompt(context, question), maxTokens: tokensFor(context, question), temperature: 0 };
}

export const cot: Method<Settings> = {
  searches: false,
  settings: SETTINGS,
  plan: (question, context) => [reasoningRequest(question, context)],
  start: (context) => async (question) => {
    const reply = await context.model.chat(reasoningRequest(question, context));
    const { thought, answer } = reasoningIn(reply.text);
    const trace: Step[] =
      answer === null
        ? [...replySteps(reply, context), { kind: 'note', text: NO_ANSWER[context.setup.language] }]
        : [{ kind: 'thought', text: thought }, ...replySteps({ ...reply, text: answer }, context)];
    return { method: 'cot', text: answer, isSure: answer !== null, trace };
  },
};
