import { z } from 'zod';
import { both, type Localized } from '../../evaluation/language.js';
import type { TaskRules, TaskSetup } from '../../evaluation/rules.js';
import { firstFew } from '../../formats/messages/catalog.js';
import { freeText } from '../fields.js';
import { gradedKind } from '../graded/graded-kind.js';
import { checkAnswers } from '../plain/check-answers.js';
import { QUESTION_COLUMN } from '../run-lines.js';
import { graded } from './graded.js';
import { numbersOf } from './items.js';
import { RATING_PROBLEMS } from './messages.js';
import { score, valueOf } from './score.js';
import { criteriaIn, SETTINGS } from './settings.js';
import { setupFromFiles } from './setup-from-files.js';
import { tables } from './tables.js';

const RESPONSE = z.object({
  question: QUESTION_COLUMN,
  answer: freeText('The text that judges rate.', 'Le texte que notent les juges.'),
});

const SAMPLE_ANSWER = both(
  'Ice floats because it is less dense than water.',
  'La glace flotte parce qu’elle est moins dense que l’eau.',
);

function warningOnSettings(before: TaskRules, after: TaskRules): Localized | null {
  const now = new Map(criteriaIn(after).map((criterion) => [criterion.name, numbersOf(criterion)]));
  const left = criteriaIn(before).filter((criterion) => now.get(criterion.name) !== numbersOf(criterion));
  if (left.length === 0) return null;
  const names = firstFew(left.map(({ name }) => name));
  return both(
    `the ratings given on a criterion that is removed, renamed or renumbered stop counting (${names}). They are kept, and count again if it gets its name and its numbers back.`,
    `les notes données sur un critère retiré, renommé ou renuméroté ne comptent plus (${names}). Elles sont conservées, et compteront de nouveau s’il retrouve son nom et ses nombres.`,
  );
}

/** People rate one answer at a time, on the organizer's criteria. */
export const rating = gradedKind({
  id: 'rating',
  title: both('Answers rated on scales', 'Réponses notées sur des échelles'),
  summary: both(
    'Systems answer in free text. Judges rate each answer on the organizers’ criteria, such as accuracy from 1 to 5.',
    'Les systèmes répondent en texte libre. Des juges notent chaque réponse selon les critères des organisateurs, par exemple l’exactitude de 1 à 5.',
  ),
  settings: SETTINGS,
  warningOnSettings,
  graded,
  response: () => RESPONSE,
  checkRun: (source, context) =>
    checkAnswers(source, context, { extras: [], unanswered: RATING_PROBLEMS['unanswered-get-lowest'] }),
  sampleRun: ({ language }: TaskSetup) => `question\tanswer\nSAMPLE-1\t${SAMPLE_ANSWER[language]}\n`,
  setupFromFiles,
  valueOf,
  score,
  tables,
});
