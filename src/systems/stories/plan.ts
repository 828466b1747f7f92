// Plan: from the premise, a setting, the characters and an outline.
import { both, type Localized } from '../../evaluation/language.js';
import { describeCharacter } from './cast.js';
import { learnFrom } from './edit.js';
import type { Prompt } from './prompts.js';
import { wholeSentences, wordsOf } from './prose.js';
import type { Given, Story } from './story.js';

export const TOKENS_A_LINE = 80;

const NUMBERED = /^\s*\d{1,2}[.)]\s+(\S.*)$/gm;
const CHARACTER = /^(\p{Lu}[\p{L}\p{M}.'’ -]{0,40}?)\s?(?::|,| [-–—] |(?=\())\s*(\S.*)$/u;
/** A weak model writes the form that it was asked to fill. */
const NO_NAME = /^(?:name|nom|age|âge|job|métier|description|characters?|personnages?)$/i;

const SETTING = both('a setting', 'un cadre');
const CHARACTERS = both('a numbered list of named characters', 'une liste numérotée de personnages nommés');
const OUTLINE = both('a numbered outline', 'un plan numéroté');

const noPlan = (part: Localized, tries: number): Localized =>
  both(
    `No story: the model did not give ${part.en} (tries: ${tries}). Use a stronger model, or the setting plan=off.`,
    `Pas d’histoire : le modèle n’a pas donné ${part.fr} (essais : ${tries}). Prenez un modèle plus fort, ou le réglage plan=off.`,
  );

const numberedIn = (text: string): string[] =>
  Array.from(text.replaceAll('**', '').matchAll(NUMBERED), ([, line = '']) => line.trim());

function settingIn(text: string): string | null {
  const line = text.split('\n').find((one) => wordsOf(one).length > 1 && !one.trim().endsWith(':'));
  return line ? wholeSentences(line.trim()) : null;
}

function charactersIn(text: string, count: number): [string, string][] | null {
  const descriptions = new Map<string, string>();
  for (const line of numberedIn(text)) {
    const [, name, description] = CHARACTER.exec(line) ?? [];
    if (name && description && !NO_NAME.test(name) && !descriptions.has(name)) descriptions.set(name, description);
  }
  return descriptions.size >= count ? [...descriptions].slice(0, count) : null;
}

function outlineIn(text: string, count: number): string[] | null {
  const points = numberedIn(text);
  return points.length >= count ? points.slice(0, count) : null;
}

interface Part<Parsed> {
  name: Localized;
  prompt: Prompt;
  given: Given;
  lines: number;
  parse(text: string): Parsed | null;
}

async function askUntilParsed<Parsed>(story: Story, part: Part<Parsed>): Promise<Parsed | null> {
  const { tries } = story.settings;
  for (let tried = 0; tried < tries; tried++) {
    const [reply] = await story.sample(part.prompt, part.given, part.lines * TOKENS_A_LINE, 1);
    const parsed = part.parse(reply?.text ?? '');
    if (parsed !== null) return parsed;
  }
  story.note('note', noPlan(part.name, tries));
  return null;
}

/** False if a part never parsed. The trace then says which. */
export async function plan(story: Story): Promise<boolean> {
  const { premise, prompts, settings, cast, trace } = story;
  const setting = await askUntilParsed(story, {
    name: SETTING,
    prompt: prompts.setting,
    given: { premise },
    lines: 1,
    parse: settingIn,
  });
  if (setting === null) return false;
  story.setting = setting;
  trace.push({ kind: 'plan', text: setting });

  const named = await askUntilParsed(story, {
    name: CHARACTERS,
    prompt: prompts.characters(settings.characters),
    given: { premise, setting },
    lines: settings.characters,
    parse: (text) => charactersIn(text, settings.characters),
  });
  if (named === null) return false;
  const characters = named.map(([name, description]) => describeCharacter(cast.add(name, description))).join('\n');
  trace.push({ kind: 'plan', text: characters });

  const outline = await askUntilParsed(story, {
    name: OUTLINE,
    prompt: prompts.outline(settings.points),
    given: { premise, setting, characters },
    lines: settings.points,
    parse: (text) => outlineIn(text, settings.points),
  });
  if (outline === null) return false;
  story.outline = outline;
  trace.push({ kind: 'plan', text: outline.map((point, at) => `${at + 1}. ${point}`).join('\n') });

  if (settings.edit) await learnFrom(story, characters);
  return true;
}
