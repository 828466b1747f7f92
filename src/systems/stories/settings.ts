import { z } from 'zod';
import { SEED } from '../sampler.js';
import { size } from '../sizes.js';

const stage = z.stringbool().default(true);

export const STORY_SETTINGS = z.object({
  plan: stage,
  rewrite: stage,
  edit: stage,
  characters: size(1, 10).default(3),
  /** Of the outline. */
  points: size(1, 10).default(3),
  /** For each point. */
  passages: size(1, 20).default(4),
  /** For each passage. */
  candidates: size(1, 20).default(10),
  /** The most in a passage. */
  tokens: size(16, 2000).default(256),
  /** The most passages that the ending may take. */
  endings: size(0, 10).default(3),
  /** For each part of the plan. */
  tries: size(1, 10).default(3),
  /** The tokens of the story that a prompt quotes. Without a plan, they take its room too. */
  window: size(16, 100_000).optional(),
  temperature: z.coerce.number().min(0).max(2).default(0.8),
  seed: SEED,
});
export type StorySettings = z.output<typeof STORY_SETTINGS>;

export const windowOf = ({ window, plan }: StorySettings): number => window ?? (plan ? 256 : 768);
export const candidatesOf = ({ rewrite, candidates }: StorySettings): number => (rewrite ? candidates : 1);
export const mostPassages = ({ points, passages, endings }: StorySettings): number => points * passages + endings;
