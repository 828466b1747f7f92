// Draft: candidates for the next passage, from a prompt that is built afresh each time.
import type { Choice } from '../../models/replies.js';
import { describeCharacter } from './cast.js';
import type { Prompts, Worked } from './prompts.js';
import { lastTokens, wholeSentences, wordsOf } from './prose.js';
import { candidatesOf, windowOf } from './settings.js';
import type { Given, Story } from './story.js';

export const SUMMARY_TOKENS = 128;
/** The summary covers so many tokens of the story. */
export const RECENT_TOKENS = 1024;
const CHARACTERS_SHOWN = 3;
const WORDS_A_TOKEN = 0.75;

/** The place in the outline, from 0, or the ending. */
export type Stage = number | 'ending';

async function fromPlan(story: Story, stage: Stage): Promise<Given> {
  const { outline, cast, text, prompts, settings } = story;
  const point = stage === 'ending' ? '' : (outline[stage] ?? '');
  const relevant = cast.mostRelevant(`${point} ${lastTokens(text, windowOf(settings))}`, CHARACTERS_SHOWN);
  const recent = { story: lastTokens(text, RECENT_TOKENS) };
  return {
    setting: story.setting,
    characters: relevant.map(describeCharacter).join('\n'),
    covered_points: (stage === 'ending' ? outline : outline.slice(0, stage)).join('\n'),
    recent_events: text && wholeSentences((await story.ask(prompts.summary, recent, SUMMARY_TOKENS)).text),
    current_point: point,
  };
}

function instructionFor({ prompts, settings, text }: Story, stage: Stage): string {
  const style = prompts.style(Math.round(settings.tokens * WORDS_A_TOKEN));
  if (stage === 'ending') return `${prompts.end} ${style}`;
  return [text === '' ? prompts.begin : prompts.carryOn, ...(settings.plan ? [prompts.followPoint] : []), style].join(
    ' ',
  );
}

/** It is asked for its own length, so that it does not teach the model to write less than it is told to. */
export function exampleIn({ passage, carryOn, style }: Prompts): Worked {
  return { ...passage, instruction: `${carryOn} ${style(wordsOf(passage.reply).length)}` };
}

/** A model may copy the text that it was to continue, and go on from there. */
function newPart({ text, cut }: Choice, quoted: string): string {
  const added = text !== quoted && text.startsWith(quoted) ? text.slice(quoted.length).trim() : text;
  return cut ? wholeSentences(added) : added;
}

export async function draft(story: Story, stage: Stage): Promise<Choice[]> {
  const { premise, settings } = story;
  const planned = settings.plan ? await fromPlan(story, stage) : {};
  const given = { premise, ...planned, story: lastTokens(story.text, windowOf(settings)) };
  const prompt = { instruction: instructionFor(story, stage), example: exampleIn(story.prompts) };
  const candidates = await story.sample(prompt, given, settings.tokens, candidatesOf(settings));
  return candidates.map((one) => ({ ...one, text: newPart(one, given.story) }));
}
