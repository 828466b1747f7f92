// A run's column `trace`: how a system came to its answer.

export const TRACE_COLUMN = 'trace';

export const STEP_KINDS = [
  'method',
  'passage',
  'prompt',
  'reply',
  'thought',
  'action',
  'observation',
  'vote',
  'plan',
  'draft',
  'rewrite',
  'edit',
  'note',
] as const;

export interface Step {
  kind: (typeof STEP_KINDS)[number];
  text: string;
  /** The id of the document that the text comes from. */
  document?: string;
  /** A passage's score, or a candidate's. */
  score?: number;
}

function stepIn(given: unknown): Step {
  if (typeof given !== 'object' || given === null) return { kind: 'note', text: String(given) };
  const { kind, text, document, score } = given as Record<string, unknown>;
  const known = STEP_KINDS.find((one) => one === kind);
  if (!known || typeof text !== 'string') return { kind: 'note', text: JSON.stringify(given) };
  return {
    kind: known,
    text,
    ...(typeof document === 'string' && { document }),
    ...(typeof score === 'number' && { score }),
  };
}

/** A team's trace may be anything: a text is one note, and a list has a step for each entry. */
export function stepsIn(cell: string): Step[] {
  try {
    const list: unknown = JSON.parse(cell);
    if (Array.isArray(list)) return list.map(stepIn);
  } catch {
    // It is a plain text.
  }
  return cell === '' ? [] : [{ kind: 'note', text: cell }];
}
