import { JsonNode } from '../../formats/field/json-document.js';
import { recordOf } from '../../formats/field/text.js';
import type { Dialect } from '../../formats/table/shape.js';
import { COMPOSITE } from './problems.js';

/** A JSON array whose objects have this key. */
function weMath(key: string, fieldsOf: (entry: Record<string, unknown>) => Record<string, unknown>): Dialect {
  return {
    name: 'we-math',
    recognises: (head) => head.trimStart().startsWith('[') && head.includes(`"${key}"`),
    async *read(source, report) {
      for (const node of (await JsonNode.read(source, 'We-Math')).children()) {
        const entry = node.object(report);
        if (entry) yield recordOf(node.line, fieldsOf(entry));
      }
    },
  };
}

export const WE_MATH_QUESTIONS = weMath('knowledge concept', (entry) => ({
  id: entry['question number'],
  text: entry['question'],
  answers: [entry['answer']],
  problem: entry['ID'],
  step: String(entry['key']).replace(/^.*_/, '').replace('multi', COMPOSITE),
  concept: entry['knowledge concept'],
  options: entry['option'],
  image: entry['image_path'],
  card: entry['knowledge concept description'],
}));

/** Its `answer` is the key, not the system's. */
export const WE_MATH_RUN = weMath('knowledge concept', (entry) => ({
  question: entry['question number'],
  answer: entry['response'],
}));

/** All its paths start at one root, which is left out. */
export const WE_MATH_CONCEPTS = weMath('root1', (entry) => ({
  concept: ['root1', 'root2', 'root3', 'root4']
    .map((level) => entry[level])
    .filter((part) => typeof part === 'string')
    .join('/'),
}));
