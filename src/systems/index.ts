// The systems that run on a model, by name. Load this file with `import()`, so that only their users pay for it.
import { closedBook } from './closed-book.js';
import { ragSequence } from './mixture/rag-sequence.js';
import { ragToken } from './mixture/rag-token.js';
import { rag } from './rag.js';
import { REASONING_SYSTEMS } from './reasoning/index.js';
import { re3, rolling } from './stories/re3.js';
import type { System } from './system.js';

export const MODEL_SYSTEMS: Readonly<Record<string, System>> = {
  'closed-book': closedBook,
  rag,
  'rag-sequence': ragSequence,
  'rag-token': ragToken,
  ...REASONING_SYSTEMS,
  re3,
  rolling,
};
