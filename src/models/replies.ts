import { z } from 'zod';

export interface TokenProbability {
  token: string;
  /** Null for the first token of an echoed prompt. */
  logprob: number | null;
  top: { token: string; logprob: number }[];
}

export interface Choice {
  text: string;
  /** The model had not finished: it reached `maxTokens`, or the end of its context. */
  cut: boolean;
  /** The model declined, or the endpoint's filter held its reply back. */
  refused: boolean;
  /** Null if the endpoint gave none. */
  logprobs: TokenProbability[] | null;
}

/** Its own fields are those of the first choice. */
export interface Reply extends Choice {
  choices: Choice[];
}

const rival = z.object({ token: z.string(), logprob: z.number() });

const chatLayout = z
  .object({
    content: z.array(z.object({ token: z.string(), logprob: z.number(), top_logprobs: z.array(rival).nullish() })),
  })
  .transform(({ content }) =>
    content.map(({ token, logprob, top_logprobs: top }) => ({ token, logprob, top: top ?? [] })),
  );

const completionLayout = z
  .object({
    tokens: z.array(z.string()),
    token_logprobs: z.array(z.number().nullable()),
    top_logprobs: z.array(z.record(z.string(), z.number()).nullable()).nullish(),
  })
  .transform(({ tokens, token_logprobs: values, top_logprobs: tops }) =>
    tokens.map((token, place) => ({
      token,
      logprob: values[place] ?? null,
      top: Object.entries(tops?.[place] ?? {}).map(([token, logprob]) => ({ token, logprob })),
    })),
  );

const ending = {
  finish_reason: z.string().nullish(),
  // Servers use either layout on either route.
  logprobs: z.union([chatLayout, completionLayout]).nullable().catch(null),
};

const content = z.union([
  z.string(),
  z.array(z.object({ text: z.string().optional() })).transform((parts) => parts.map(({ text }) => text).join('')),
]);

const choice = z
  .union([
    z.object({ ...ending, message: z.object({ content: content.nullish(), refusal: z.string().nullish() }) }),
    z.object({ ...ending, text: z.string() }),
  ])
  .transform((given): Choice => ({
    text: ('text' in given ? given.text : given.message.content) ?? '',
    cut: given.finish_reason === 'length' || given.finish_reason === 'model_length',
    refused: given.finish_reason === 'content_filter' || ('message' in given && Boolean(given.message.refusal)),
    logprobs: given.logprobs,
  }));

const generated = z.object({ choices: z.tuple([choice], choice) });
const embedded = z.object({ data: z.array(z.object({ index: z.number(), embedding: z.array(z.number()).min(1) })) });
const count = z.number().int().nonnegative();
const counted = z.object({ usage: z.object({ prompt_tokens: count.positive(), completion_tokens: count.nullish() }) });

/** Null if the body is not a reply. */
export function readReply(body: unknown): Reply | null {
  const choices = generated.safeParse(body).data?.choices;
  return choices ? { ...choices[0], choices } : null;
}

/** Null unless there is one vector for each text, and all have the same length. */
export function readVectors(body: unknown, texts: number): number[][] | null {
  const vectors = embedded.safeParse(body).data?.data.sort((a, b) => a.index - b.index);
  const length = vectors?.[0]?.embedding.length;
  if (vectors?.length !== texts) return null;
  if (vectors.some(({ index, embedding }, place) => index !== place || embedding.length !== length)) return null;
  return vectors.map(({ embedding }) => embedding);
}

/** Null if the endpoint did not count them. */
export function readTokens(body: unknown): { input: number; output: number } | null {
  const usage = counted.safeParse(body).data?.usage;
  return usage ? { input: usage.prompt_tokens, output: usage.completion_tokens ?? 0 } : null;
}
