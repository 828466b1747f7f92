import type { Localized } from '../../evaluation/language.js';
import type { Step } from '../../evaluation/trace.js';
import type { ModelRequest } from '../../models/requests.js';
import { answerOf, type Outcome } from '../answer.js';
import type { AskedQuestion, Context, System } from '../system.js';

export interface Attempt extends Outcome {
  /** The method that made it. */
  method: string;
  /** If not, a fallback takes over. */
  isSure: boolean;
}

export type Attempter = (question: AskedQuestion) => Promise<Attempt>;

/** A way of reasoning, which can run alone or have another as its fallback. */
export interface Method<Settings> {
  searches: boolean;
  settings: System<Settings>['settings'];
  plan(question: AskedQuestion, context: Context<Settings>): ModelRequest[];
  start(context: Context<Settings>): Promise<Attempter> | Attempter;
}

/** The trace opens with the method that produced the answer. */
export function systemOf<Settings>(method: Method<Settings>, summary: Localized): System<Settings> {
  return {
    summary,
    gives: ['short-answer'],
    reads: method.searches ? 'corpus' : 'nothing',
    settings: method.settings,
    plan: method.plan,
    start: async (context) => {
      const attempt = await method.start(context);
      return async (question) => {
        const made = await attempt(question);
        const trace: Step[] = [{ kind: 'method', text: made.method }, ...made.trace];
        return answerOf(context, question, { ...made, trace });
      };
    },
  };
}
