import { isCredited } from './items.js';
import type { JudgedQuestion, JudgedResponse } from './judge-responses.js';
import { NIL, type Label, type Unit } from './model.js';

/** What one run achieved on one question, for one unit and one credited set: all that a measure looks at. */
export interface Attempt {
  /** The ranks, rising, of the credited responses that repeat no class credited before them. */
  hits: readonly number[];
  responses: number;
  /** How many items a list is scored out of (R). */
  expected: number;
  /** Whether the response at rank 1 is NIL. */
  saysNil: boolean;
  nilQuestion: boolean;
}

/** `lower` credits no unjudged response; `upper` credits them all, each as a new class. */
export type Bound = 'lower' | 'upper';

export function attemptOf(
  { expected, nilStatus }: JudgedQuestion,
  responses: readonly JudgedResponse[],
  unit: Unit,
  credit: readonly Label[],
  bound: Bound,
): Attempt {
  const hits: number[] = [];
  const found = new Set<string>();
  for (const { response, units } of responses) {
    const outcome = units[unit];
    if (!outcome) continue;
    const { label } = outcome;
    const credited =
      label === null ? bound === 'upper' : response.nil ? label === 'correct' : isCredited(label, unit, credit);
    // Classes are case folded, so none can be taken for NIL.
    const className = response.nil ? NIL : outcome.class;
    if (!credited || (className !== null && found.has(className))) continue;
    if (className !== null) found.add(className);
    hits.push(response.rank);
  }
  const first = responses[0]?.response;
  const saysNil = first?.rank === 1 && first.nil;
  const nilQuestion = nilStatus === 'nil' || (bound === 'upper' && nilStatus === 'unknown' && saysNil);
  return { hits, responses: responses.length, expected, saysNil, nilQuestion };
}
