import { MAX_RUN_TOKENS } from '../../formats/limits.js';
import type { Finding } from '../../formats/messages/catalog.js';
import { SIZE_PROBLEMS } from '../../formats/messages/size.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { distinctNames } from '../settings.js';
import { conditionTables, withConditions } from './conditions.js';
import { DEFAULT_SAMPLE, errorMix, errorTags, USUAL_TAGS } from './error-tags.js';
import { figuresOf, MEASURES, score } from './measures.js';
import { MS_MARCO_QUESTIONS, MS_MARCO_RUN } from './ms-marco.js';
import { tokensOf } from './overlap.js';
import { DEFAULT_WEIGHTS } from './q-bleu.js';

const TAGS_HELP = both(
  'Judges pick one for each sampled response. Write "name: what they read". Left empty, none is sampled.',
  'Les juges en choisissent une par réponse tirée. Écrivez « nom : ce qu’ils lisent ». Si la liste est vide, rien n’est tiré.',
);
const LANGUAGE_HELP = both(
  'Left empty, the usual ones of the campaign’s language.',
  'Si la liste est vide, ceux de la langue de la campagne.',
);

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
    'Systems write an answer or a short text, which is scored automatically against yours; judges can then sort a sample of the mistakes.',
    'Les systèmes écrivent une réponse ou un court texte, noté automatiquement d’après les vôtres ; des juges peuvent ensuite classer un échantillon des erreurs.',
  ),
  defaults: { settings: { rank_by: 'em' } },
  settings: [
    {
      key: 'rank_by',
      type: 'choice',
      choices: MEASURES.map(({ name }) => name),
      title: both('Ranked by', 'Classement selon'),
      help: both('The other measures are given too.', 'Les autres mesures sont aussi données.'),
    },
    {
      key: 'failure_tags',
      type: 'list',
      title: both('Categories of failure', 'Catégories d’échec'),
      help: TAGS_HELP,
      lacks: distinctNames,
    },
    {
      key: 'success_tags',
      type: 'list',
      title: both('Categories of success', 'Catégories de réussite'),
      help: TAGS_HELP,
      lacks: distinctNames,
    },
    {
      key: 'sample',
      type: 'count',
      title: both('Sample', 'Échantillon'),
      help: both(
        `How many failures of each run are tagged, and as many successes. By default, ${DEFAULT_SAMPLE}.`,
        `Le nombre d’échecs étiquetés par run, et autant de réussites. Par défaut, ${DEFAULT_SAMPLE}.`,
      ),
    },
    {
      key: 'question_words',
      type: 'list',
      title: both('Q-BLEU: question words', 'Q-BLEU : mots interrogatifs'),
      help: LANGUAGE_HELP,
    },
    {
      key: 'stop_words',
      type: 'list',
      title: both('Q-BLEU: function words', 'Q-BLEU : mots-outils'),
      help: LANGUAGE_HELP,
    },
    {
      key: 'q_bleu_weights',
      type: 'list',
      title: both('Q-BLEU: weights', 'Q-BLEU : poids'),
      help: both(
        `Entities, question, function and content words, then δ. By default, ${DEFAULT_WEIGHTS.join(', ')}.`,
        `Entités, mots interrogatifs, mots-outils, mots pleins, puis δ. Par défaut, ${DEFAULT_WEIGHTS.join(', ')}.`,
      ),
      lacks: (values) =>
        values.length === 0 || (values.length === 5 && values.every((one) => Number(one) >= 0 && Number(one) <= 1))
          ? null
          : both('five numbers from 0 to 1', 'cinq nombres de 0 à 1'),
    },
  ],
  presets: [
    {
      id: 'error-analysis',
      title: both('Short answers, with error analysis', 'Réponses courtes, avec analyse des erreurs'),
      settings: { rank_by: 'em', ...USUAL_TAGS },
    },
    { id: 'long-answers', title: both('Long answers', 'Réponses longues'), settings: { rank_by: 'rouge_l' } },
    { id: 'questions', title: both('Generated questions', 'Questions générées'), settings: { rank_by: 'q_bleu1' } },
  ],
  questionColumns: [
    {
      name: 'gold',
      meaning: both(
        'the ids of the documents needed to answer, separated by |',
        'les identifiants des documents nécessaires à la réponse, séparés par |',
      ),
    },
    {
      name: 'condition',
      meaning: both('a condition of evidence', 'une condition, selon les documents donnés'),
      released: true,
    },
    {
      name: 'evidence',
      meaning: both(
        'the ids of the documents to answer from, separated by |',
        'les identifiants des documents à partir desquels répondre, séparés par |',
      ),
      released: true,
    },
  ],
  questions: { dialects: [MS_MARCO_QUESTIONS] },
  withConditions,
  answer: both('The system’s output.', 'La sortie du système.'),
  extras: [
    {
      name: 'evidence',
      meaning: both('What it read to answer. Optional.', 'Ce qu’il a lu pour répondre. Facultatif.'),
    },
    { name: 'trace', meaning: both('Its reasoning. Optional.', 'Son raisonnement. Facultatif.') },
  ],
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
