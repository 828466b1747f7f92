// RAG-Sequence (Lewis et al. 2020): each passage z gives a candidate, and the answer is the y with the largest
// Σ w(z) p(y | question, z).
import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { Reply } from '../../models/replies.js';
import type { ChatRequest, ModelRequest } from '../../models/requests.js';
import { answerOf } from '../answer.js';
import { lacks, TRIAL, tryChat } from '../features.js';
import { passageSteps } from '../prompt.js';
import { withoutThoughts } from '../replies.js';
import { answerKey } from '../same-answer.js';
import { filler, times } from '../sizes.js';
import type { Answer, AskedQuestion, Context, Model, System, SystemRefusal } from '../system.js';
import { addTo, byTotal } from '../totals.js';
import { echoes, echoRequest, probabilityOf } from './echo.js';
import { type Reading, readingsOf } from './readings.js';
import { asPrompt } from './tokens.js';

const SETTINGS = z.object({
  /** `auto` is fast decoding where the endpoint gives log-probabilities, and the vote elsewhere. */
  decoding: z.enum(['auto', 'fast', 'thorough', 'vote']).default('auto'),
});
type Settings = z.output<typeof SETTINGS>;
type Decoding = Exclude<Settings['decoding'], 'auto'>;

interface Candidate {
  text: string;
  key: string;
  /** That of the passage which produced it. */
  weight: number;
  reply: Reply;
}

function lacksLogprobs(model: Model): SystemRefusal {
  const needs = both(
    'the log-probabilities of the generated tokens (logprobs)',
    'les log-probabilités des tokens produits (logprobs)',
  );
  const instead = both('The setting decoding=vote works without them.', 'Le réglage decoding=vote s’en passe.');
  return lacks(model, 'rag-sequence (decoding=fast)', needs, instead);
}

function lacksEcho(model: Model): SystemRefusal {
  const needs = both(
    'the log-probabilities of a prompt’s own tokens (echo with logprobs, on /completions)',
    'les log-probabilités des tokens de l’invite elle-même (echo avec logprobs, sur /completions)',
  );
  const instead = both('The setting decoding=auto works without them.', 'Le réglage decoding=auto s’en passe.');
  return lacks(model, 'rag-sequence (decoding=thorough)', needs, instead);
}

/** Not 0, for which llama.cpp's server gives none at all. */
const withLogprobs = (request: ChatRequest): ChatRequest => ({ ...request, logprobs: 1 });

/** Null if the reply has no log-probabilities. */
function probabilityIn({ logprobs }: Reply): number | null {
  if (!logprobs?.length || logprobs.some(({ logprob }) => logprob === null)) return null;
  return Math.exp(logprobs.reduce((sum, { logprob }) => sum + (logprob ?? 0), 0));
}

async function decodingFor({ model, settings: { decoding } }: Context<Settings>): Promise<Decoding> {
  if (decoding === 'vote') return decoding;
  if (decoding === 'thorough') {
    if (await echoes(model)) return decoding;
    throw lacksEcho(model);
  }
  const reply = await tryChat(model, withLogprobs(TRIAL));
  if (reply && probabilityIn(reply) !== null) return 'fast';
  if (decoding === 'auto') return 'vote';
  throw lacksLogprobs(model);
}

/** A candidate counts only under the passages that produced it, however they spelled it. */
function ownTotals(candidates: readonly Candidate[], probability: (reply: Reply) => number): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { text, key, weight, reply } of candidates) {
    const first = candidates.find((other) => other.key === key);
    addTo(totals, first?.text ?? text, weight * probability(reply));
  }
  return totals;
}

/** Each candidate is scored under every passage, its own included, so that all the figures come from one route. */
async function thoroughTotals(
  candidates: readonly Candidate[],
  readings: readonly Reading[],
  { model, setup }: Context,
): Promise<Map<string, number>> {
  const totals = new Map<string, number>();
  const texts = new Set(candidates.map(({ text }) => text));
  for (const { request, weight } of readings) {
    for (const text of texts) {
      const probability = await probabilityOf(model, asPrompt(request, setup.language), text);
      if (probability === null) throw lacksEcho(model);
      addTo(totals, text, weight * probability);
    }
  }
  return totals;
}

async function decode(question: AskedQuestion, context: Context, decoding: Decoding): Promise<Answer> {
  const { model } = context;
  const passages = await context.passages(question);
  const readings = readingsOf(context, question, passages);
  const trace: Step[] = [{ kind: 'method', text: `rag-sequence (${decoding})` }];
  const candidates: Candidate[] = [];
  for (const { request, weight, passage } of readings) {
    const reply = await model.chat(decoding === 'fast' ? withLogprobs(request) : request);
    const text = withoutThoughts(reply.text).trim();
    trace.push(...passageSteps(passage ? [passage] : []), { kind: 'reply', text: reply.text });
    const key = answerKey(context, question, text);
    if (key !== null) candidates.push({ text, key, weight, reply });
  }

  const probability = (reply: Reply): number => {
    const given = decoding === 'vote' ? 1 : probabilityIn(reply);
    if (given === null) throw lacksLogprobs(model);
    return given;
  };
  const ranked = byTotal(
    decoding === 'thorough' ? await thoroughTotals(candidates, readings, context) : ownTotals(candidates, probability),
  );
  trace.push(...ranked.map(([text, score]): Step => ({ kind: 'vote', text, score })));
  return answerOf(context, question, { text: ranked[0]?.[0] ?? '', passages, trace });
}

export const ragSequence: System<Settings> = {
  summary: both(
    'The model answers from each passage alone, and the likeliest answer over all of them wins.',
    'Le modèle répond d’après chaque passage seul, et la réponse la plus probable sur l’ensemble l’emporte.',
  ),
  gives: ['short-answer'],
  reads: 'passages',
  settings: SETTINGS,
  plan: async (question, context) => {
    const readings = readingsOf(context, question, await context.passages(question));
    const scorings = context.settings.decoding === 'thorough' ? readings.length : 0;
    return readings.flatMap(({ request }): ModelRequest[] => [
      request,
      ...times(scorings, echoRequest(asPrompt(request, context.setup.language), filler(8))),
    ]);
  },
  start: async (context) => {
    const decoding = await decodingFor(context);
    return (question) => decode(question, context, decoding);
  },
};
