import { KIND_PROBLEMS } from '../messages.js';
import { MOST_WORDS } from '../plain/check-answers.js';
import { plainKind } from '../plain/plain-kind.js';
import { both } from '../plain/scores.js';
import { distinctNames } from '../settings.js';
import { ballots } from './ballots.js';
import { score } from './measures.js';
import { tables } from './tables.js';
import { GENERATED_QUESTIONS, STORIES } from './wording.js';

export const pairwise = plainKind({
  id: 'pairwise',
  title: both('Side-by-side comparison', 'Comparaison par paires'),
  summary: both(
    'Systems write a text for each prompt, such as a story, and judges read two side by side to say which is better.',
    'Les systèmes écrivent un texte par consigne, par exemple une histoire, et des juges en lisent deux côte à côte pour dire lequel est le meilleur.',
  ),
  defaults: { judges: 3, settings: { ...STORIES, pairing: 'all' } },
  settings: [
    {
      key: 'criteria',
      type: 'list',
      title: both('Criteria', 'Critères'),
      help: both(
        'Judges answer each with A, B, both or neither. For your own, write "name: the question that they read".',
        'Les juges répondent à chacun par A, B, les deux ou aucun. Pour les vôtres, écrivez « nom : la question qu’ils lisent ».',
      ),
      lacks: (entries) =>
        entries.length === 0 ? both('at least one criterion', 'au moins un critère') : distinctNames(entries),
    },
    {
      key: 'problems',
      type: 'list',
      title: both('Writing problems', 'Défauts d’écriture'),
      help: both('Judges tick those of each text.', 'Les juges cochent ceux de chaque texte.'),
      lacks: distinctNames,
    },
    {
      key: 'pairing',
      type: 'choice',
      choices: ['all', 'baseline'],
      title: both('Pairs', 'Paires'),
      help: both(
        'All the runs against one another, or each against a baseline.',
        'Tous les runs entre eux (all), ou chacun contre une référence (baseline).',
      ),
    },
    {
      key: 'baseline',
      type: 'text',
      namesTeam: true,
      title: both('Baseline team', 'Équipe de référence'),
      help: both(
        'Its runs are the baselines, with any run that is marked as one.',
        'Ses runs servent de référence, avec tout run marqué comme tel.',
      ),
    },
    {
      key: 'budget',
      type: 'count',
      title: both('Budget', 'Budget'),
      help: both(
        'The most comparisons to judge, shared evenly between the pairs. Left empty, every prompt for every pair.',
        'Le nombre maximal de comparaisons à juger, réparties également entre les paires. Sans valeur, chaque consigne pour chaque paire.',
      ),
    },
  ],
  presets: [
    { id: 'stories', title: both('Stories', 'Histoires'), settings: STORIES },
    { id: 'questions', title: both('Generated questions', 'Questions générées'), settings: GENERATED_QUESTIONS },
  ],
  answer: both(
    `The system’s text, of ${MOST_WORDS.toLocaleString('en')} words at most. JSON Lines suits texts of several lines.`,
    `Le texte du système, de ${MOST_WORDS.toLocaleString('fr')} mots au plus. JSON Lines convient aux textes de plusieurs lignes.`,
  ),
  samples: ({ language }) =>
    ({
      en: ['The lighthouse had been dark for a year.', 'Nobody saw the ferry leave.'],
      fr: ['Le phare était éteint depuis un an.', 'Personne ne vit partir le bac.'],
    })[language],
  run: { unanswered: KIND_PROBLEMS['prompts-without-text'] },
  ballots,
  score,
  tables,
});
