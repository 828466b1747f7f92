import { readFilledLines } from '../../formats/lines.js';
import { QUESTIONS_SHAPE } from '../../formats/questions.js';
import { recordOf } from '../../formats/field/text.js';
import { countKnownNames } from '../../formats/table/columns.js';
import type { Dialect } from '../../formats/table/shape.js';

const TOPIC = /^([^\s"{[<,;]*\d[^\s,;]*)\t([^\t]+)\t*$/;

/** `id TAB text` with no header, as TREC and MS MARCO give their topics. An id has a digit, which a header's first name has not. */
export const TOPIC_LINES: Dialect = {
  name: 'topic-lines',
  recognises(head) {
    const first = TOPIC.exec(head.trimStart().split('\n', 1)[0] ?? '');
    return first !== null && countKnownNames(first.slice(1), QUESTIONS_SHAPE) === 0;
  },
  async *read(source) {
    for await (const { number, text } of readFilledLines(source)) {
      const [id = '', ...rest] = text.split('\t');
      yield recordOf(number, { id, text: rest.join(' ') });
    }
  },
};
