// The most requests that one story can take, with stand-ins for the texts that the model has yet to write.
import type { Language } from '../../evaluation/language.js';
import type { ChatRequest } from '../../models/requests.js';
import { filler, times } from '../sizes.js';
import { exampleIn, RECENT_TOKENS, SUMMARY_TOKENS } from './draft.js';
import { FACTS_TOKENS, mendingTokens, MOST_CONFLICTS, VERDICT_TOKENS } from './edit.js';
import { TOKENS_A_LINE } from './plan.js';
import { type Prompt, PROMPTS } from './prompts.js';
import { RATING_TOKENS } from './rewrite.js';
import { candidatesOf, mostPassages, type StorySettings, windowOf } from './settings.js';
import { requestFor } from './story.js';

export function mostRequests(premise: string, settings: StorySettings, language: Language): ChatRequest[] {
  const { plan, edit, tries, characters, points, tokens } = settings;
  const prompts = PROMPTS[language];
  const calls = (count: number, prompt: Prompt, input: number, output: number): ChatRequest[] =>
    times(count, requestFor(prompt, { premise, text: filler(input) }, output, language));
  const window = windowOf(settings);
  const candidates = candidatesOf(settings);
  const rated = candidates > 1 ? candidates : 0;
  const planTokens = plan ? (1 + characters + points) * TOKENS_A_LINE : 0;

  const planning = [
    ...calls(tries, prompts.setting, 0, TOKENS_A_LINE),
    ...calls(tries, prompts.characters(characters), TOKENS_A_LINE, characters * TOKENS_A_LINE),
    ...calls(tries, prompts.outline(points), planTokens, points * TOKENS_A_LINE),
    ...calls(edit ? 1 : 0, prompts.facts, planTokens, FACTS_TOKENS),
  ];
  const editing = [
    ...calls(1, prompts.facts, tokens, FACTS_TOKENS),
    ...calls(MOST_CONFLICTS, prompts.contradicts, TOKENS_A_LINE, VERDICT_TOKENS),
    ...calls(MOST_CONFLICTS, prompts.mend, tokens, mendingTokens(tokens)),
  ];
  const passage = [
    ...calls(plan ? 1 : 0, prompts.summary, RECENT_TOKENS, SUMMARY_TOKENS),
    ...calls(
      candidates,
      { instruction: prompts.style(tokens), example: exampleIn(prompts) },
      planTokens + window,
      tokens,
    ),
    ...calls(rated, prompts.relevance, tokens, RATING_TOKENS),
    ...calls(rated, prompts.coherence, window + tokens, RATING_TOKENS),
    ...(edit ? editing : []),
  ];
  return [...(plan ? planning : []), ...times(mostPassages(settings), passage).flat()];
}
