// A Re3-style writer (Yang et al. 2022): Plan, then Draft, Rewrite and Edit for each passage. With Plan, Rewrite and
// Edit off, it is the rolling baseline.
import type { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { Choice } from '../../models/replies.js';
import { answerOf } from '../answer.js';
import { samplerFor } from '../sampler.js';
import { type Answerer, type Context, type System, SystemRefusal } from '../system.js';
import { draft, type Stage } from './draft.js';
import { edit } from './edit.js';
import { mostRequests } from './estimate.js';
import { plan } from './plan.js';
import { rewrite } from './rewrite.js';
import { candidatesOf, mostPassages, STORY_SETTINGS, type StorySettings } from './settings.js';
import { Story } from './story.js';

/** A run takes texts of 10,000 words, and a word is at least a token. */
const MOST_TOKENS = 10_000;

const NO_PASSAGE = both('The model wrote nothing for this passage.', 'Le modèle n’a rien écrit pour ce passage.');
const NO_ENDING = both('The ending was cut at its limit of tokens.', 'La fin a été coupée à sa limite de tokens.');

const tooLong = (tokens: number): Localized =>
  both(
    `These settings allow a story of ${tokens} tokens, and the limit is ${MOST_TOKENS}. Lower points, passages, endings or tokens.`,
    `Ces réglages permettent une histoire de ${tokens} tokens, et la limite est de ${MOST_TOKENS}. Baissez points, passages, endings ou tokens.`,
  );

function methodOf(settings: StorySettings): string {
  const off = (['plan', 'rewrite', 'edit'] as const).filter((stage) => !settings[stage]);
  return off.length === 3 ? 'rolling' : ['Re3-style', ...off.map((stage) => `${stage}=off`)].join(', ');
}

/** Gives the candidate that it kept. */
async function addPassage(story: Story, stage: Stage): Promise<Choice | undefined> {
  const aim = stage === 'ending' ? story.prompts.end : (story.outline[stage] ?? story.premise);
  const best = await rewrite(story, await draft(story, stage), aim);
  if (!best) {
    story.note('note', NO_PASSAGE);
    return undefined;
  }
  story.trace.push({ kind: 'draft', text: best.text });
  story.passages.push(story.settings.edit ? await edit(story, best.text) : best.text);
  return best;
}

async function write(story: Story): Promise<void> {
  const { points, passages, endings } = story.settings;
  if (story.settings.plan && !(await plan(story))) return;
  for (let point = 0; point < points; point++) {
    for (let written = 0; written < passages; written++) await addPassage(story, point);
  }
  if (story.text === '' || endings === 0) return;
  // The ending goes on for as long as the model runs out of tokens.
  for (let written = 0; written < endings; written++) {
    if (!(await addPassage(story, 'ending'))?.cut) return;
  }
  story.note('note', NO_ENDING);
}

async function start(context: Context<StorySettings>): Promise<Answerer> {
  const { model, settings, form } = context;
  const tokens = mostPassages(settings) * settings.tokens;
  if (tokens > MOST_TOKENS) throw new SystemRefusal(tooLong(tokens));
  const sampler = await samplerFor(model, candidatesOf(settings), settings.seed);
  return async (question) => {
    const story = new Story(form.show(question), context, sampler);
    story.trace.push({ kind: 'method', text: methodOf(settings) });
    await write(story);
    return answerOf(context, question, { text: story.text || null, trace: story.trace });
  };
}

export const re3: System<StorySettings> = {
  summary: both(
    'A Re3-style writer: it plans a story, then drafts, reranks and edits each passage.',
    'Un rédacteur à la manière de Re3 : il fait un plan, puis ébauche, choisit et corrige chaque passage.',
  ),
  gives: ['story'],
  reads: 'nothing',
  settings: STORY_SETTINGS,
  plan: (question, { form, settings, setup }) => mostRequests(form.show(question), settings, setup.language),
  start,
};

const ROLLING_SETTINGS = STORY_SETTINGS.omit({
  plan: true,
  rewrite: true,
  edit: true,
  characters: true,
  candidates: true,
  tries: true,
});
type RollingSettings = z.output<typeof ROLLING_SETTINGS>;

const ALL_OFF = STORY_SETTINGS.parse({ plan: 'off', rewrite: 'off', edit: 'off' });

/** It has the same sizes as `re3`, so that their stories are of the same length. */
export const rolling: System<RollingSettings> = {
  summary: both(
    'The model continues a story from its last lines, with no plan.',
    'Le modèle poursuit une histoire d’après ses dernières lignes, sans plan.',
  ),
  gives: ['story'],
  reads: 'nothing',
  settings: ROLLING_SETTINGS,
  plan: (question, { form, settings, setup }) =>
    mostRequests(form.show(question), { ...ALL_OFF, ...settings }, setup.language),
  start: (context) => start({ ...context, settings: { ...ALL_OFF, ...context.settings } }),
};
