import { MAX_TEXT_LENGTH } from '../../formats/limits.js';
import { firstWords } from '../../systems/replies.js';
import { MOST_WORDS } from './check-answers.js';

/** As much of a model's text as a run may hold. */
export const wholeText = (text: string): string =>
  firstWords(text.slice(0, MAX_TEXT_LENGTH).toWellFormed(), MOST_WORDS);
