// A system's answer as the lines of an ordinary run.
import type { RunResponse } from '../evaluation/model.js';
import { type Step, TRACE_COLUMN } from '../evaluation/trace.js';
import { MAX_LIST_LENGTH, MAX_RUN_BYTES } from '../formats/limits.js';
import { responseWith } from './replies.js';
import type { Answer, AnswerForm } from './system.js';

const SHORTEST_STEP = 40;

/** The bytes that one trace may take, so that a run's file stays within its limits. Writing it may double them. */
export const traceAllowance = (questions: number): number => Math.min(MAX_LIST_LENGTH, MAX_RUN_BYTES / 3 / questions);

function shortened(step: Step, length: number): Step {
  const text = step.text.length > length ? `${step.text.slice(0, length)}…` : step.text;
  const score = step.score === undefined ? undefined : Number(step.score.toPrecision(6));
  return { ...step, text: text.replaceAll('\0', '').toWellFormed().normalize('NFC'), score };
}

/** A trace that is too long loses its prompts, then the ends of its longest steps, then its first steps. */
export function traceCell(whole: readonly Step[], allowance: number): string {
  const fits = Buffer.byteLength(JSON.stringify(whole)) <= allowance;
  const trace = fits ? whole : whole.filter(({ kind }) => kind !== 'prompt');
  let length = allowance;
  let first = 0;
  for (;;) {
    const gap: Step[] = first > 0 ? [{ kind: 'note', text: '…' }] : [];
    const cell = JSON.stringify([...gap, ...trace.slice(first).map((step) => shortened(step, length))]);
    if (Buffer.byteLength(cell) <= allowance || first === trace.length) return cell;
    if (length > SHORTEST_STEP) length = Math.floor(length * 0.75);
    else first += Math.ceil((trace.length - first) / 4);
  }
}

/** The first line has the evidence and the trace. A question with no answer has one too, to say why. */
export function linesOf(question: string, answer: Answer, form: AnswerForm, allowance: number): RunResponse[] {
  const { responses, evidence, trace } = answer;
  const further = {
    ...(form.listsEvidence && evidence.length > 0 && { evidence: evidenceCell(evidence) }),
    ...(trace.length > 0 && { [TRACE_COLUMN]: traceCell(trace, allowance) }),
  };
  const { inPlaceOfEmpty = '' } = form;
  const blank = inPlaceOfEmpty === null ? [] : [responseWith(inPlaceOfEmpty)];
  const given = responses.length > 0 ? responses : blank;
  return given.map((response, at) => ({
    ...response,
    question,
    rank: at + 1,
    ...(at === 0 && { extras: { ...response.extras, ...further } }),
  }));
}

function evidenceCell(ids: readonly string[]): string {
  return ids.some((id) => /^\[|\|/.test(id)) ? JSON.stringify(ids) : ids.join('|');
}
