// Chain of thought with self-consistency: the commonest answer of many samples.
import { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { Choice } from '../../models/replies.js';
import type { ChatRequest } from '../../models/requests.js';
import { answerKey } from '../same-answer.js';
import { samplerFor, SEED } from '../sampler.js';
import { size, times } from '../sizes.js';
import type { AskedQuestion, Context } from '../system.js';
import { addTo, byTotal } from '../totals.js';
import { reasoningRequest } from './cot.js';
import type { Attempt, Method } from './method.js';
import { PROMPT_SETTINGS } from './prompts.js';
import { reasoningIn } from './read-reply.js';

export const SAMPLING_SETTINGS = z.object({
  ...PROMPT_SETTINGS,
  samples: size(1, 100).default(21),
  temperature: z.coerce.number().min(0).max(2).default(0.7),
  seed: SEED,
});
type Settings = z.output<typeof SAMPLING_SETTINGS>;

const ALL_ALIKE = both(
  'All the samples are the same text. The endpoint may be ignoring the temperature or the seed.',
  'Tous les tirages sont le même texte. Le service ignore peut-être la température ou la graine.',
);
const withoutAnswer = (count: number, samples: number): Localized =>
  both(`Samples that give no answer: ${count} of ${samples}.`, `Tirages sans réponse : ${count} sur ${samples}.`);

function requestFor(question: AskedQuestion, context: Context<Settings>): ChatRequest {
  return { ...reasoningRequest(question, context), temperature: context.settings.temperature };
}

function vote(samples: readonly Choice[], question: AskedQuestion, context: Context): Attempt {
  const { language } = context.setup;
  const firstSpellings = new Map<string, string>();
  const votes = new Map<string, number>();
  let invalid = 0;
  for (const sample of samples) {
    const answer = reasoningIn(sample.text).answer ?? '';
    const key = answerKey(context, question, answer);
    if (key === null) {
      invalid += 1;
      continue;
    }
    const spelling = firstSpellings.get(key) ?? answer;
    firstSpellings.set(key, spelling);
    addTo(votes, spelling, 1);
  }

  const ranked = byTotal(votes);
  const trace = [
    ...samples.map(({ text }): Step => ({ kind: 'reply', text })),
    ...ranked.map(([text, score]): Step => ({ kind: 'vote', text, score })),
  ];
  if (invalid > 0) trace.push({ kind: 'note', text: withoutAnswer(invalid, samples.length)[language] });
  const areAlike = samples.length > 1 && new Set(samples.map(({ text }) => text)).size === 1;
  if (areAlike) trace.push({ kind: 'note', text: ALL_ALIKE[language] });
  const [text, count] = ranked[0] ?? [null, 0];
  return { method: 'cot-sc', text, isSure: count >= samples.length / 2, trace };
}

export const cotSc: Method<Settings> = {
  searches: false,
  settings: SAMPLING_SETTINGS,
  plan: (question, context) => times(context.settings.samples, requestFor(question, context)),
  start: async (context) => {
    const { samples, seed } = context.settings;
    const sample = await samplerFor(context.model, samples, seed);
    return async (question) => vote(await sample(requestFor(question, context), samples), question, context);
  },
};
