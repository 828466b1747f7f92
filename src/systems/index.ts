// The systems that run on a model, by name. Load this file with `import()`, so that only their users pay for it.
import { closedBook } from './closed-book.js';
import { rag } from './rag.js';
import type { System } from './system.js';

export const MODEL_SYSTEMS: Readonly<Record<string, System>> = {
  'closed-book': closedBook,
  rag,
};
