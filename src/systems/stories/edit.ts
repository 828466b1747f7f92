// Edit: compares a passage's facts with the characters' dictionaries, and mends what contradicts them.
import { yesNoKey } from '../../evaluation/keys.js';
import { both, type Localized } from '../../evaluation/language.js';
import { type Cast, describeFact, type Fact } from './cast.js';
import { wordsOf } from './prose.js';
import type { Story } from './story.js';

export const FACTS_TOKENS = 160;
export const VERDICT_TOKENS = 8;
/** In one passage. Each takes a call to confirm it, and one to mend it. */
export const MOST_CONFLICTS = 3;
/** A mended passage may be a little longer. */
export const mendingTokens = (tokens: number): number => Math.ceil(tokens * 1.25) + 16;
/** The share of its words that a passage must keep for its rewrite to be a small one. */
const KEPT = 0.6;

const UNKNOWN = /^(?:|none|unknown|n a|not (?:stated|specified|mentioned|given)|aucune?|inconnue?|non précisée?)$/;

function outcome(earlier: Fact, stated: Fact, isMended: boolean): Localized {
  const was = describeFact(earlier);
  return both(
    `"${stated.value}" contradicts "${was}". ${isMended ? 'Mended.' : 'The model gave no small rewrite, so the passage stands.'}`,
    `« ${stated.value} » contredit « ${was} ». ${isMended ? 'Corrigé.' : 'Le modèle n’a pas donné de petite retouche : le passage reste tel quel.'}`,
  );
}

/** A fact about someone whom the text does not name is the model's invention. */
async function factsIn(story: Story, passage: string): Promise<Fact[]> {
  const { text, cut } = await story.ask(story.prompts.facts, { passage }, FACTS_TOKENS);
  const words = new Set(wordsOf(passage));
  const lines = text.split('\n').slice(0, cut ? -1 : undefined);
  return lines.flatMap((line) => {
    const cells = line.replace(/^\s*(?:[-•|]|\d+\.)|\*/g, '').split('|');
    const [name = '', attribute = '', value = ''] = cells.map((cell) => cell.trim());
    const isNamed = /\p{Lu}/u.test(name) && wordsOf(name).some((word) => words.has(word));
    return isNamed && attribute !== '' && !UNKNOWN.test(wordsOf(value).join(' ')) ? [{ name, attribute, value }] : [];
  });
}

/** What the dictionaries hold for the same attribute, if it is worded otherwise. */
function rivalOf({ name, attribute, value }: Fact, cast: Cast): Fact | undefined {
  const [character, second] = cast.named(name);
  const earlier = second ? undefined : character?.facts.get(cast.keyOf(attribute) ?? '');
  return earlier && wordsOf(earlier.value).join() !== wordsOf(value).join() ? earlier : undefined;
}

/** An earlier fact is never replaced. */
function record(facts: readonly Fact[], cast: Cast): void {
  for (const { name } of facts) if (cast.named(name).length === 0) cast.add(name);
  for (const fact of facts) {
    const [character, second] = cast.named(fact.name);
    const key = cast.keyOf(fact.attribute);
    if (!character || second || !key || character.facts.has(key)) continue;
    character.facts.set(key, { ...fact, name: character.name });
  }
}

export async function learnFrom(story: Story, text: string): Promise<void> {
  record(await factsIn(story, text), story.cast);
}

function isSmallChange(before: string, after: string): boolean {
  const shareKept = (from: string, to: string): number => {
    const kept = new Set(wordsOf(to));
    return wordsOf(from).filter((word) => kept.has(word)).length / wordsOf(from).length;
  };
  return after !== before && shareKept(before, after) >= KEPT && shareKept(after, before) >= KEPT;
}

/** The model tells a contradiction from another wording, such as "baker" and "pastry cook". */
async function contradicts(story: Story, earlier: Fact, stated: Fact): Promise<boolean> {
  const given = { earlier_fact: describeFact(earlier), new_fact: describeFact({ ...stated, name: earlier.name }) };
  const { text } = await story.ask(story.prompts.contradicts, given, VERDICT_TOKENS);
  return yesNoKey(wordsOf(text)[0] ?? '') === 'yes';
}

export async function edit(story: Story, drafted: string): Promise<string> {
  const { cast, prompts, settings } = story;
  const facts = await factsIn(story, drafted);
  const conflicts = new Map<Fact, Fact>();
  for (const stated of facts) {
    const earlier = rivalOf(stated, cast);
    if (earlier && conflicts.size < MOST_CONFLICTS) conflicts.set(earlier, stated);
  }

  let passage = drafted;
  for (const [earlier, stated] of conflicts) {
    if (!(await contradicts(story, earlier, stated))) continue;
    const given = { earlier_fact: describeFact(earlier), passage };
    const mended = await story.ask(prompts.mend, given, mendingTokens(settings.tokens));
    const isMended = !mended.cut && isSmallChange(passage, mended.text);
    if (isMended) passage = mended.text;
    story.note('edit', outcome(earlier, stated, isMended));
  }
  record(facts, cast);
  return passage;
}
