// Reads the model's reasoning, in either language, with or without bold type or numbered steps.
import { withoutThoughts } from '../replies.js';

const label = (names: string): string => String.raw`(?<!\p{L})(?:${names})(?: \d{1,3})?\s?:`;
const THOUGHT = new RegExp(`^${label('thought|pensée')}`, 'iu');
const ANSWER = new RegExp(label('(?:final )?answer|réponse(?: finale)?'), 'giu');
const ANSWER_IN_A_SENTENCE = /(?<!\p{L})(?:the answer is|la réponse est)(?:\s?:|\s)/giu;
/** A model may go on, and invent what the corpus says, or the next question. */
const INVENTED = new RegExp(`${label('observation')}|</?(?:observation|question)>`, 'iu');

const NAME = String.raw`(search|lookup|finish) ?\[`;
const LABELLED_ACTION = new RegExp(`${label('action')}[\\s\`]*${NAME}`, 'iu');
const BARE_ACTION = new RegExp(`(?<!\\p{L})${NAME}`, 'iu');

/** For the endpoints that take `stop`. The reply is cut here too, since some ignore it. */
export const STOPS = ['\nObservation', '<observation>'];

function ownPart(reply: string): string {
  const [own = ''] = withoutThoughts(reply).normalize('NFC').replaceAll('**', '').split(INVENTED);
  return own.replaceAll('\0', '').toWellFormed().trim();
}

const thoughtIn = (text: string): string => text.replace(THOUGHT, '').trim();

export interface Reasoning {
  thought: string;
  /** Null if the reply announces none. */
  answer: string | null;
}

/** The last answer counts, up to a blank line. */
export function reasoningIn(reply: string): Reasoning {
  const text = ownPart(reply);
  const mark = [...text.matchAll(ANSWER)].at(-1) ?? [...text.matchAll(ANSWER_IN_A_SENTENCE)].at(-1);
  if (!mark) return { thought: thoughtIn(text), answer: null };
  const rest = text.slice(mark.index + mark[0].length).trim();
  const [answer = ''] = rest.split(/\n\s*\n/);
  return { thought: thoughtIn(text.slice(0, mark.index)), answer: answer || null };
}

export interface Action {
  name: 'Search' | 'Lookup' | 'Finish';
  argument: string;
}

const NAMES = ['Search', 'Lookup', 'Finish'] as const;

/** What stands before the bracket that closes the one already open. */
function bracketed(text: string): string {
  let depth = 1;
  for (const { 0: bracket, index } of text.matchAll(/[[\]]/g)) {
    depth += bracket === '[' ? 1 : -1;
    if (depth === 0) return text.slice(0, index).trim();
  }
  return '';
}

/** The first action counts. It is null if there is none, or if its brackets are empty or never closed. */
export function actionIn(reply: string): { thought: string; action: Action | null } {
  const text = ownPart(reply);
  const mark = LABELLED_ACTION.exec(text) ?? BARE_ACTION.exec(text);
  const name = NAMES.find((one) => one.toLowerCase() === mark?.[1]?.toLowerCase());
  const argument = mark && bracketed(text.slice(mark.index + mark[0].length));
  if (!name || !argument) return { thought: text, action: null };
  return { thought: thoughtIn(text.slice(0, mark.index)), action: { name, argument } };
}
