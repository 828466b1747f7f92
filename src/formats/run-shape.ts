import { runDialects } from './field/dialects.js';
import { MAX_SHORT_ANSWER_LENGTH } from './limits.js';
import type { TableShape } from './table/shape.js';
import { RUN_SYNONYMS } from './table/words.js';

/** The columns that a run may have, before its kind adds its own. */
export const RUN_SHAPE: TableShape = {
  dialects: runDialects({ questions: null }),
  columns: ['question', 'rank', 'document', 'answer', 'passage', 'score'],
  synonyms: RUN_SYNONYMS,
  numbers: ['rank', 'score'],
  longest: { answer: MAX_SHORT_ANSWER_LENGTH },
  isRun: true,
  fits: (columns) =>
    columns.includes('question') &&
    ['answer', 'passage'].some((unit) => columns.includes(unit)) &&
    // Judgments and questions have those too.
    !columns.some((name) => /^(label|jugement|étiquette|type)$/i.test(name ?? '')),
};
