import { createHash } from 'node:crypto';
import { CATEGORY_SEPARATOR, type Scale } from '../evaluation/judging.js';
import { both, type Language } from '../evaluation/language.js';
import type { Question } from '../evaluation/model.js';
import type { TaskSetup } from '../evaluation/rules.js';
import type { ItemType, ShownDocument, TextPart } from '../kinds/item-type.js';
import { chosenFields } from '../kinds/released-columns.js';
import type { Message } from '../models/requests.js';
import type { Sent } from '../models/wording.js';
import { excerpt } from './excerpt.js';
import { fenced } from './fence.js';
import { labelKey, replyOf } from './reply.js';
import { LAYOUT_REVISION, WORDING } from './wording.js';

/** In characters. `text` is for what is itself judged, such as a long answer. */
export const PROMPT_LIMITS = { document: 6000, exampleDocument: 1500, text: 24_000, examples: 10 };

/** What a model is asked about one item. */
export interface ItemPrompt {
  text: string;
  scales: Scale[];
  /** Of what there is to read, by which an example is recognised. */
  digest: string;
}

/** An item whose label the organizers explain, as in the practice set. */
export interface TaughtExample {
  content: object;
  label: string;
  explanation: string | null;
}

/** All that a grader is told before each item. It is plain data, which can be stored and sent. */
export interface Briefing {
  instructions: string;
  examples: {
    text: string;
    reply: string;
    digest: string;
  }[];
  /** The organizers wrote some of it. */
  isGuided: boolean;
  /** A digest of all that makes the prompts, apart from the items. */
  version: string;
}

export interface GradedTask {
  type: ItemType;
  setup: TaskSetup;
}

const digestOf = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('hex');

const digestOfParts = (parts: readonly TextPart[], scales: readonly Scale[]): string =>
  digestOf([scales.map(({ id }) => id), parts.map(({ text }) => text)]);

function asked(scales: readonly Scale[], language: Language): string {
  const described = scales.map(({ title, categories }, at) => {
    const heading = `${scales.length === 1 ? WORDING.toJudge[language] : `${at + 1}.`} ${title[language]}`;
    const choices = categories.map(({ value, title: { [language]: name } }) =>
      name.toLowerCase() === value.toLowerCase() ? value : `${value} (${name})`,
    );
    return `${heading}\n${WORDING.choices[language]} ${choices.join('; ')}`;
  });
  const lines = scales.map(({ categories }, at) => {
    const values = categories.map(({ value }) => value).join(', ');
    return `${labelKey(at, scales.length)}: (${WORDING.oneOf[language]} ${values})`;
  });
  const form = [WORDING.format[language], `Reason: (${WORDING.reason[language]})`, ...lines].join('\n');
  return [...described, form].join('\n\n');
}

/** The request comes last, so that the last words that the model reads are never a team's. */
function textOf(parts: readonly TextPart[], scales: readonly Scale[], language: Language, limit: number): string {
  const blocks = parts.map(({ title, text, about }) => {
    const kept = about ? excerpt(text, about, limit) : excerpt(text, [], PROMPT_LIMITS.text);
    return `${title[language]}\n${fenced(kept)}`;
  });
  return [...blocks, asked(scales, language)].join('\n\n');
}

/** `shown` is what a judge is shown of the item. The further columns of its question come first, as on the screen. */
export function promptOf(
  { type, setup }: GradedTask,
  shown: object,
  question: Question,
  documents: readonly ShownDocument[],
): ItemPrompt {
  const scales = type.scalesOf(shown, setup.rules);
  const fields = Object.entries(chosenFields(setup.rules, question));
  const parts = type.reading.partsOf(type.exampleOf(shown, question, documents));
  const further = fields.map(([name, text]) => ({ title: both(name, name), text }));
  const text = textOf([...further, ...parts], scales, setup.language, PROMPT_LIMITS.document);
  return { text, scales, digest: digestOfParts(parts, scales) };
}

function fits(label: string, scales: readonly Scale[]): boolean {
  const given = label.split(CATEGORY_SEPARATOR);
  const isOnScale = ({ categories }: Scale, at: number): boolean => categories.some(({ value }) => value === given[at]);
  return given.length === scales.length && scales.every(isOnScale);
}

/** Leaves out an example whose label is no longer on its scale. */
export function briefingOf(task: GradedTask, guidelines: string, taught: readonly TaughtExample[]): Briefing {
  const { type, setup } = task;
  const { language, rules } = setup;
  const instructions = [
    WORDING.role[language],
    ...type.reading.instructions(setup).map((one) => one[language]),
    ...(guidelines.trim() ? [`${WORDING.guidelines[language]}\n${guidelines.replace(/\r\n?/g, '\n').trim()}`] : []),
    WORDING.data[language],
  ].join('\n\n');
  const examples = taught
    .filter(({ content, label }) => fits(label, type.scalesOf(content, rules)))
    .slice(0, PROMPT_LIMITS.examples)
    .map(({ content, label, explanation }) => {
      const parts = type.reading.partsOf(content);
      const scales = type.scalesOf(content, rules);
      return {
        text: textOf(parts, scales, language, PROMPT_LIMITS.exampleDocument),
        reply: replyOf({ label, reason: explanation }),
        digest: digestOfParts(parts, scales),
      };
    });
  const asking = type.scales(rules).map((scale) => asked([scale], language));
  const layout = [LAYOUT_REVISION, PROMPT_LIMITS, rules.released ?? []];
  const version = digestOf([layout, instructions, examples, asking]).slice(0, 12);
  return { instructions, examples, isGuided: guidelines.trim() !== '' || examples.length > 0, version };
}

/** What the prompts of a task can hold. */
export function sentBy({ isGuided }: Briefing, { hasDocuments }: TaskSetup, questions: readonly Question[]): Sent[] {
  const sent: (Sent | false)[] = [
    'questions',
    questions.some(({ answers }) => answers.length > 0) && 'key',
    questions.some(({ nuggets }) => nuggets) && 'nuggets',
    isGuided && 'guidelines',
    hasDocuments && 'documents',
    'answers',
  ];
  return sent.filter((one) => one !== false);
}

/** An item that is itself an example is not shown its own label, which would flatter the model's agreement. */
export function messagesOf({ instructions, examples }: Briefing, { text, digest }: ItemPrompt): Message[] {
  const lessons = examples
    .filter((example) => example.digest !== digest)
    .flatMap((example): Message[] => [
      { role: 'user', content: example.text },
      { role: 'assistant', content: example.reply },
    ]);
  return [{ role: 'system', content: instructions }, ...lessons, { role: 'user', content: text }];
}
