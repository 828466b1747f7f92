import { z } from 'zod';
import { both } from '../../evaluation/language.js';
import { NIL } from '../../evaluation/model.js';
import type { TaskSetup } from '../../evaluation/rules.js';
import { cells, freeText } from '../fields.js';
import { QUESTION_COLUMN, RANK_COLUMN } from '../run-lines.js';

export const question = z.object({
  answers: cells(z.array(z.string()), {
    meaning: both(
      'The known answers, if any. Teams never see them.',
      'Les réponses connues, s’il y en a. Les équipes ne les voient jamais.',
    ),
    noAnswer: {
      value: NIL,
      title: both('NIL: the corpus holds no answer', 'NIL : le corpus ne contient pas de réponse'),
      help: both(
        'Ticked, a NIL response is correct. With a known answer instead, it is incorrect.',
        'Si la case est cochée, une réponse NIL est correcte. Avec une réponse au corrigé à la place, elle est incorrecte.',
      ),
    },
  }),
});

export function response({ rules, hasDocuments }: TaskSetup): z.ZodObject {
  const document = freeText(
    'The id of the supporting document, or NIL for “no answer”.',
    'L’identifiant du document justificatif, ou NIL pour « pas de réponse ».',
  );
  const orNil = hasDocuments ? both('', '') : both('; NIL for “no answer”', ' ; NIL pour « pas de réponse »');
  const passage = freeText(
    `An extract of that document, of ${rules.maxPassage} characters at most.`,
    `Un extrait de ce document, de ${rules.maxPassage} caractères au plus.`,
  );
  return z.object({
    question: QUESTION_COLUMN,
    rank: RANK_COLUMN,
    ...(hasDocuments && { document }),
    answer: freeText(
      `The short answer; yes or no for a yes/no question${orNil.en}.`,
      `La réponse courte ; oui ou non pour une question oui/non${orNil.fr}.`,
    ),
    ...(rules.units.includes('passage') && { passage }),
    score: freeText('The system’s confidence. Optional.', 'La confiance du système. Facultative.'),
  });
}
