import type { Choice } from '../models/replies.js';
import type { ChatRequest } from '../models/requests.js';
import { TRIAL, tryChat } from './features.js';
import { size } from './sizes.js';
import type { Model } from './system.js';

/** The setting that gives other samples. */
export const SEED = size(0, 1000).default(0);
const DRAWS_PER_SEED = 1_000_000;

/** Gives `count` samples. They are numbered from `first`, and a number always gives the same sample of a request. */
export type Sampler = (request: ChatRequest, count: number, first?: number) => Promise<Choice[]>;

/** `most` is the largest count that will be asked for. It uses `seed` and `n` only if the endpoint takes them. */
export async function samplerFor(model: Model, most: number, seed: number): Promise<Sampler> {
  const trial = { ...TRIAL, temperature: 1 };
  const takesSeed = (await tryChat(model, { ...trial, seed: 1 })) !== null;
  const numbered = (request: ChatRequest, sample: number): ChatRequest => {
    const draw = seed * DRAWS_PER_SEED + sample + 1;
    return { ...request, draw, seed: takesSeed ? draw : undefined };
  };
  const tried = most > 1 ? await tryChat(model, { ...numbered(trial, 0), n: most }) : null;
  // Some give one choice whatever `n` says, and some give copies of one.
  const takesN = new Set(tried?.choices.map(({ text }) => text)).size > 1;

  return async (request, count, first = 0) => {
    const samples: Choice[] = [];
    while (samples.length < count) {
      const wanted = count - samples.length;
      const n = takesN && wanted > 1 ? wanted : undefined;
      const { choices } = await model.chat({ ...numbered(request, first + samples.length), n });
      samples.push(...choices.slice(0, n ?? 1));
    }
    return samples;
  };
}
