import { recordOf } from '../../formats/field/text.js';
import { firstObject, parseRecord } from '../../formats/json.js';
import { readFilledLines } from '../../formats/lines.js';
import type { Dialect } from '../../formats/table/shape.js';

const NO_ANSWER = 'No Answer Present.';

/** `{"query_id", "answers"}` a line, for references and for runs alike. */
function msMarco(fieldsOf: (id: unknown, answers: unknown[], query: unknown) => Record<string, unknown>): Dialect {
  return {
    name: 'ms-marco',
    recognises: (head) => ['query_id', 'answers'].every((key) => key in (firstObject(head) ?? {})),
    async *read(source, report) {
      for await (const { number, text } of readFilledLines(source)) {
        const entry = parseRecord({ number, text }, report);
        if (entry === null) continue;
        const answers = [entry['answers'] ?? []].flat().filter((answer) => answer !== NO_ANSWER);
        yield recordOf(number, fieldsOf(entry['query_id'], answers, entry['query']));
      }
    },
  };
}

/** Its files of references have no question, so the id stands for it. */
export const MS_MARCO_QUESTIONS = msMarco((id, answers, query) => ({ id, text: query ?? id, answers }));
export const MS_MARCO_RUN = msMarco((question, [answer = '']) => ({ question, answer }));
