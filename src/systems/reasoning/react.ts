// ReAct (Yao et al. 2022) loops over a thought, an action and an observation. Act has no thoughts.
import { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { ChatRequest } from '../../models/requests.js';
import { TRIAL, tryChat } from '../features.js';
import { replySteps } from '../prompt.js';
import { filler, size, times } from '../sizes.js';
import type { AskedQuestion, Context } from '../system.js';
import type { Attempt, Method } from './method.js';
import { Pages } from './pages.js';
import { acted, actingPrompt, checksClaims, observed, PROMPT_SETTINGS, said, tokensFor } from './prompts.js';
import { actionIn, STOPS } from './read-reply.js';
import { WORDS } from './words.js';

export const ACTING_SETTINGS = z.object({ ...PROMPT_SETTINGS, steps: size(1, 50).optional() });
type Settings = z.output<typeof ACTING_SETTINGS>;

const STEPS = 7;
const STEPS_FOR_A_CLAIM = 5;

const outOfSteps = (steps: number): Localized =>
  both(`No answer within the limit on steps (${steps}).`, `Pas de réponse dans la limite d’étapes (${steps}).`);

function stepsFor(question: AskedQuestion, context: Context<Settings>): number {
  return context.settings.steps ?? (checksClaims(context, question) ? STEPS_FOR_A_CLAIM : STEPS);
}

interface Style {
  thinks: boolean;
  stop?: readonly string[];
}

async function search(question: AskedQuestion, context: Context<Settings>, { thinks, stop }: Style): Promise<Attempt> {
  const { language } = context.setup;
  const words = WORDS[language];
  const method = thinks ? 'react' : 'act';
  const pages = new Pages(context.corpus, language, question.text);
  const messages = actingPrompt(context, question, thinks);
  const maxTokens = tokensFor(context, question);
  const steps = stepsFor(question, context);
  const trace: Step[] = [];

  for (let step = 0; step < steps; step++) {
    const reply = await context.model.chat({ messages: [...messages], maxTokens, temperature: 0, stop });
    const { thought, action } = actionIn(reply.text);
    if (!action) {
      trace.push(...replySteps(reply, context), { kind: 'observation', text: words.invalid });
      // Some endpoints refuse an empty message.
      messages.push(said(thought || '…'), observed(words.invalid));
      continue;
    }
    const { name, argument } = action;
    const written = `${name}[${argument}]`;
    if (thinks && thought) trace.push({ kind: 'thought', text: thought });
    trace.push({ kind: 'action', text: written });
    if (name === 'Finish') return { method, text: argument, isSure: true, passages: pages.read, trace };

    const observation = name === 'Search' ? await pages.search(argument) : pages.lookup(argument);
    trace.push({ kind: 'observation', ...observation });
    messages.push(acted(words, thinks ? thought : '', written), observed(observation.text));
  }
  trace.push({ kind: 'note', text: outOfSteps(steps)[language] });
  return { method, text: null, isSure: false, passages: pages.read, trace };
}

function acting(thinks: boolean): Method<Settings> {
  return {
    searches: true,
    settings: ACTING_SETTINGS,
    plan: (question, context) =>
      Array.from({ length: stepsFor(question, context) }, (_, step): ChatRequest => {
        const before = times(step, [said(filler(40)), observed(filler(160))]).flat();
        return {
          messages: [...actingPrompt(context, question, thinks), ...before],
          maxTokens: tokensFor(context, question),
        };
      }),
    start: async (context) => {
      const takesStop = (await tryChat(context.model, { ...TRIAL, stop: STOPS })) !== null;
      return (question) => search(question, context, { thinks, stop: takesStop ? STOPS : undefined });
    },
  };
}

export const react = acting(true);
export const act = acting(false);
