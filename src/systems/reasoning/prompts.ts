// Each worked example is a few turns of the chat, before the question.
import type { Message } from '../../models/requests.js';
import { tagged } from '../prompt.js';
import { size } from '../sizes.js';
import type { AskedQuestion, Context } from '../system.js';
import type { Example } from './example.js';
import { ENGLISH } from './examples-en.js';
import { FRENCH } from './examples-fr.js';
import { WORDS, type Words } from './words.js';

export const PROMPT_SETTINGS = {
  /** There are only 3 for claims. */
  examples: size(0, 6).default(6),
  /** For the reasoning in one reply. The answer has its own on top. */
  tokens: size(1, 100_000).default(256),
};
type Prompted = Context<{ examples: number; tokens: number }>;

/** Whether the task's labels are FEVER's. */
export function checksClaims({ form }: Context, question: AskedQuestion): boolean {
  const instruction = form.instruction(question, false).toUpperCase();
  return instruction.includes('SUPPORTS') && instruction.includes('REFUTES');
}

function examplesFor(context: Prompted, question: AskedQuestion): Example[] {
  const { questions, claims } = { en: ENGLISH, fr: FRENCH }[context.setup.language];
  const instruction = context.form.instruction(question, false).toUpperCase();
  const fitting = checksClaims(context, question)
    ? claims.filter(({ answer }) => instruction.includes(answer))
    : questions;
  return fitting.slice(0, context.settings.examples);
}

export const tokensFor = ({ form, settings }: Prompted, question: AskedQuestion): number =>
  settings.tokens + form.maxTokens(question);

const asked = (text: string): Message => ({ role: 'user', content: tagged('question', text) });
export const said = (content: string): Message => ({ role: 'assistant', content });
export const observed = (text: string): Message => ({ role: 'user', content: tagged('observation', text) });

/** An empty thought is left out. */
export function acted(words: Words, thought: string, action: string): Message {
  const line = `${words.action} ${action}`;
  return said(thought ? `${words.thought} ${thought}\n${line}` : line);
}

function chat(context: Prompted, question: AskedQuestion, task: string, solve: (one: Example) => Message[]): Message[] {
  const { form, setup } = context;
  const { aboutTheAnswer, onlyData } = WORDS[setup.language];
  return [
    { role: 'system', content: `${task}\n${onlyData}\n${aboutTheAnswer} ${form.instruction(question, false)}` },
    ...examplesFor(context, question).flatMap((example) => [asked(example.question), ...solve(example)]),
    asked(form.show(question)),
  ];
}

export function reasoningPrompt(context: Prompted, question: AskedQuestion): Message[] {
  const words = WORDS[context.setup.language];
  return chat(context, question, words.reason, ({ reasoning, answer }) => [
    said(`${words.thought} ${reasoning}\n${words.answer} ${answer}`),
  ]);
}

export function actingPrompt(context: Prompted, question: AskedQuestion, thinks: boolean): Message[] {
  const words = WORDS[context.setup.language];
  const task = `${thinks ? words.thinkAndAct : words.act}\n${words.actions}`;
  const turn = (thought: string, action: string): Message => acted(words, thinks ? thought : '', action);
  return chat(context, question, task, ({ steps, conclusion, answer }) => [
    ...steps.flatMap(({ thought, action, observation }) => [turn(thought, action), observed(observation)]),
    turn(conclusion, `Finish[${answer}]`),
  ]);
}
