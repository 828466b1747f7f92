import { z } from 'zod';
import { MAX_RUN_TOKENS } from '../../formats/limits.js';
import type { Finding } from '../../formats/messages/catalog.js';
import { SIZE_PROBLEMS } from '../../formats/messages/size.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { conditionTables } from './conditions.js';
import { errorMix, errorTags, TAG_SETTINGS, USUAL_TAGS } from './error-tags.js';
import { figuresOf, RANKING_SETTINGS, score } from './measures.js';
import { MS_MARCO_QUESTIONS, MS_MARCO_RUN } from './ms-marco.js';
import { tokensOf } from './overlap.js';
import { Q_BLEU_SETTINGS } from './q-bleu.js';
import { freeText } from '../fields.js';

/** Reports the answer with which a run passes its limit of tokens. */
function tokenCounter(): (answer: string) => Finding | null {
  let total = 0;
  return (answer) => {
    if (total > MAX_RUN_TOKENS) return null;
    total += tokensOf(answer).length;
    return total > MAX_RUN_TOKENS ? SIZE_PROBLEMS['too-many-tokens'](MAX_RUN_TOKENS) : null;
  };
}

export const text = plainKind({
  id: 'text',
  title: both('Text against references', 'Textes et références'),
  summary: both(
    'Systems write an answer or a short text, which is scored automatically against the organizers’ references; judges can then sort a sample of the mistakes.',
    'Les systèmes écrivent une réponse ou un court texte, noté automatiquement d’après les références des organisateurs ; des juges peuvent ensuite classer un échantillon des erreurs.',
  ),
  settings: z.object({ ...RANKING_SETTINGS.shape, ...TAG_SETTINGS.shape, ...Q_BLEU_SETTINGS.shape }),
  presets: [
    {
      id: 'error-analysis',
      title: both('Short answers, with error analysis', 'Réponses courtes, avec analyse des erreurs'),
      settings: { rank_by: 'em', ...USUAL_TAGS },
    },
    { id: 'long-answers', title: both('Long answers', 'Réponses longues'), settings: { rank_by: 'rouge_l' } },
    { id: 'questions', title: both('Generated questions', 'Questions générées'), settings: { rank_by: 'q_bleu1' } },
  ],
  columns: {
    gold: freeText(
      'the ids of the documents needed to answer, separated by |',
      'les identifiants des documents nécessaires à la réponse, séparés par |',
    ),
    condition: freeText('a condition of evidence', 'une condition, selon les documents donnés', { released: true }),
    evidence: freeText(
      'the ids of the documents to answer from, separated by |',
      'les identifiants des documents à partir desquels répondre, séparés par |',
      { released: true },
    ),
  },
  questions: { dialects: [MS_MARCO_QUESTIONS] },
  answer: both('The system’s output.', 'La sortie du système.'),
  extras: {
    evidence: freeText('What it read to answer. Optional.', 'Ce qu’il a lu pour répondre. Facultatif.'),
    trace: freeText('Its reasoning. Optional.', 'Son raisonnement. Facultatif.'),
  },
  run: { dialects: [MS_MARCO_RUN], inspector: tokenCounter },
  samples: ({ language }) =>
    ({ en: ['Callisto', 'Europa is covered in ice.'], fr: ['Callisto', 'Europe est couverte de glace.'] })[language],
  assess(response, question, setup) {
    if (question.answers.length === 0) return {};
    const figures = figuresOf(response, question, setup);
    return { figures, right: figures.em === 1 };
  },
  ballots: errorTags,
  score,
  tables: (task, setup) => [...conditionTables(task), errorMix(task, setup)],
});
