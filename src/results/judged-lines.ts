import { createHash } from 'node:crypto';
import { type JudgedResponse, type JudgedTask, withoutLaterRuns } from '../evaluation/judged-task.js';
import { itemKey } from '../evaluation/keys.js';
import { UNITS } from '../evaluation/model.js';
import type { JudgedLine, VerdictDigest } from './task-results.js';

/** Class names stay out: judges make them from every team's answers. */
function lineOf({ response, units }: JudgedResponse, earlier: readonly JudgedResponse[]): JudgedLine {
  const { question, rank, nil, document, answer, passage, extras } = response;
  const verdicts = UNITS.flatMap((unit) => {
    const outcome = units[unit];
    if (!outcome) return [];
    const isSame = ({ units: { [unit]: other } }: JudgedResponse): boolean =>
      other?.class === outcome.class && other.label === outcome.label;
    return [{ unit, label: outcome.label, repeats: outcome.class !== null && earlier.some(isSame) }];
  });
  return { question, rank, nil, document, answer, passage, extras, verdicts };
}

/** A run's responses to one question. */
export function linesOf(responses: readonly JudgedResponse[] = []): JudgedLine[] {
  return responses.map((one, index) => lineOf(one, responses.slice(0, index)));
}

export function digestVerdicts(task: JudgedTask): VerdictDigest {
  const { questions, runs } = withoutLaterRuns(task);
  const digest: VerdictDigest = {};
  for (const { question } of questions) {
    for (const { response, units } of runs.flatMap((run) => run.byQuestion.get(question.id) ?? [])) {
      for (const { item, label, class: className } of Object.values(units)) {
        const key = item ? itemKey(item, question.type) : `${response.nil ? 'NIL' : response.answer} ${question.id}`;
        // A passage counts for its answer's class, so it has no class of its own to compare.
        const name = item?.unit === 'passage' && units.answer ? '' : (className ?? '');
        digest[createHash('sha256').update(key).digest('base64').slice(0, 16)] = `${label} ${name}`;
      }
    }
  }
  return digest;
}
