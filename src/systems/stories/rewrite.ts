// Rewrite: keeps the candidate that is most relevant and coherent, less its penalties.
import { both } from '../../evaluation/language.js';
import type { Choice } from '../../models/replies.js';
import { faultsOf } from './faults.js';
import type { Prompt } from './prompts.js';
import { lastTokens } from './prose.js';
import { windowOf } from './settings.js';
import type { Given, Story } from './story.js';

export const RATING_TOKENS = 16;
/** For each fault: as much as a whole rating. */
const PENALTY = 10;

const SCALE = /\b0\s?(?:to|à|-|–)\s?10\b|(?:\/|out of|sur)\s?10\b/gi;
const LIST_ITEM = /\n\s*\d+[.)] .*/g;
const CANDIDATE = both('Candidate', 'Candidat');
const RELEVANCE = both('relevance', 'pertinence');
const COHERENCE = both('coherence', 'cohérence');

/** Null unless the reply's first number, the scale aside, is from 0 to 10. */
async function rate(story: Story, prompt: Prompt, given: Given): Promise<number | null> {
  const { text } = await story.ask(prompt, given, RATING_TOKENS);
  const rating = Number(
    /-?\d+(?:[.,]\d+)?/.exec(text.replace(SCALE, '').replace(LIST_ITEM, ''))?.[0].replace(',', '.'),
  );
  return rating >= 0 && rating <= 10 ? rating : null;
}

/** A rating that cannot be read counts 0, and the trace shows it as "?". */
async function scoreOf(story: Story, passage: string, aim: string, place: number): Promise<number> {
  const { prompts, language, text } = story;
  const before = lastTokens(text, windowOf(story.settings));
  const relevance = await rate(story, prompts.relevance, { aim, passage });
  const coherence = before === '' ? 0 : await rate(story, prompts.coherence, { story: before, passage });
  const faults = faultsOf(passage, text, language);
  const score = (relevance ?? 0) + (coherence ?? 0) - PENALTY * faults.length;
  const parts = [
    `${CANDIDATE[language]} ${place + 1}`,
    `${RELEVANCE[language]} ${relevance ?? '?'}`,
    ...(before === '' ? [] : [`${COHERENCE[language]} ${coherence ?? '?'}`]),
    ...faults.map((fault) => fault[language]),
  ];
  story.trace.push({ kind: 'rewrite', text: parts.join(', '), score });
  return score;
}

/** An empty candidate never wins, and a tie goes to the first. Undefined if all are empty. */
export async function rewrite(story: Story, candidates: readonly Choice[], aim: string): Promise<Choice | undefined> {
  const distinct = candidates.filter(
    ({ text }, place) => text !== '' && candidates.findIndex((one) => one.text === text) === place,
  );
  if (distinct.length < 2) return distinct[0];
  const scores: number[] = [];
  for (const one of distinct) scores.push(await scoreOf(story, one.text, aim, candidates.indexOf(one)));
  return distinct[scores.indexOf(Math.max(...scores))];
}
