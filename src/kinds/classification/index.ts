import { MAX_SHORT_ANSWER_LENGTH } from '../../formats/limits.js';
import { vocabulary } from '../../formats/table/columns.js';
import { freeText } from '../fields.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { arrange, faultOf, takesSets } from './check.js';
import {
  askedIn,
  CLAIM_LABELS,
  declaredIn,
  expectedOf,
  givenIn,
  OPTIONS_COLUMN,
  overlapOf,
  SETTINGS,
  takesAnyLabel,
} from './labels.js';
import { valueOf } from './marker.js';
import { score } from './results.js';
import { tables } from './tables.js';

export const classification = plainKind({
  id: 'classification',
  title: both('Classification', 'Classification'),
  summary: both(
    'Systems pick one or several labels from a fixed list, or options of a multiple-choice question, and are scored against the organizers’ labels.',
    'Les systèmes choisissent une ou plusieurs étiquettes d’une liste fixe, ou des réponses d’un QCM, et sont notés d’après celles des organisateurs.',
  ),
  settings: SETTINGS,
  presets: [
    {
      id: 'claims',
      title: both('Three-way claim checking', 'Vérification d’affirmations, à trois classes'),
      settings: { labels: CLAIM_LABELS },
    },
  ],
  columns: {
    [OPTIONS_COLUMN]: freeText(
      'for multiple choice, the options, separated by |; they are lettered from A',
      'pour un QCM, les choix, séparés par | ; ils reçoivent une lettre à partir de A',
      { released: true, listsOptions: true },
    ),
  },
  questions: {
    synonyms: vocabulary({
      text: 'claim, affirmation',
      answers: 'label, labels, gold, gold label, gold labels, étiquette, étiquettes',
      [OPTIONS_COLUMN]: 'options, choices, choix, propositions',
    }),
  },
  needsKey: true,
  faultOf,
  answer: both(
    'One of the task’s labels, in any case, or an option’s letter or text. If the task takes several, separate them by |.',
    'Une des étiquettes de la tâche, quelle que soit la casse, ou la lettre ou le texte d’un choix. Si la tâche en prend plusieurs, séparez-les par |.',
  ),
  extras: {
    evidence: freeText('What it read to answer. Optional.', 'Ce qu’il a lu pour répondre. Facultatif.'),
  },
  run: { longestAnswer: MAX_SHORT_ANSWER_LENGTH, takesSets, arrange },
  samples: ({ rules }) => [0, 1].map((at) => declaredIn(rules)[at] ?? `label-${at + 1}`),
  assess(response, question, { rules }) {
    const given = givenIn(response, question, rules);
    return { right: overlapOf(expectedOf(askedIn(question).right, given, takesAnyLabel(rules)), given) === 1 };
  },
  fromValues: { valueOf, score, tables },
});
