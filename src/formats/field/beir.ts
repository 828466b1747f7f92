import { firstObject, parseRecord } from '../json.js';
import { readFilledLines } from '../lines.js';
import { FIELD_PROBLEMS } from '../messages/field.js';
import type { Dialect } from '../table/shape.js';
import { isRecord } from '../values.js';
import { recordOf } from './text.js';

export const BEIR_QUERIES: Dialect = {
  name: 'beir',
  recognises(head) {
    const first = firstObject(head) ?? {};
    return '_id' in first && 'text' in first && !('type' in first) && !('id' in first);
  },
  async *read(source, report) {
    let count = 0;
    for await (const line of readFilledLines(source)) {
      const query = parseRecord(line, report);
      if (query === null) continue;
      const { _id: id = '', metadata, ...others } = query;
      const answer = isRecord(metadata) ? metadata['answer'] : undefined;
      if (!('type' in others)) count += 1;
      const answers = typeof answer === 'string' ? [answer] : answer;
      yield recordOf(line.number, { id, type: 'factual', answers, ...others });
    }
    if (count > 0) report(FIELD_PROBLEMS['no-types'](count));
  },
};
