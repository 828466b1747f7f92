import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tables: {
    none: 'Il n’y a rien de plus à montrer pour l’instant.',
    branch: 'Parties de {{name}}',
  },
  measure: 'Mesure examinée',
  parts: {
    tables: 'Détails',
    significance: 'Significativité',
    charts: 'Graphiques',
    compare: 'Comparer deux runs',
    variants: 'Variantes',
    questions: 'Difficulté des questions',
    reliability: 'Fiabilité',
  },
  pairs: {
    a: 'Run A',
    b: 'Run B',
    what: 'Ce qui diffère',
    difference: 'A − B',
    interval: 'Intervalle à 95 %',
    p: 'p',
    adjusted: 'p ajusté',
    conclusion: 'Conclusion',
    distinct: 'Ils diffèrent',
    close: 'Impossibles à départager',
    overlap: 'Il manque des jugements',
    none: 'Un test demande deux runs officiels qui ont cette mesure.',
  },
  variants: {
    measure: 'Mesure',
    changes: 'Écart sur chaque mesure',
    help: 'Pour tester l’apport d’un composant, déclarez un run comme variante d’un autre : ouvrez-le dans l’onglet Runs de la tâche, sous « Étudier ce système ».',
  },
  compare: {
    none: 'Choisissez deux runs différents qui ont tous deux cette mesure.',
    tally: 'Questions gagnées par {{a}} : {{win}}. Par {{b}} : {{loss}}. À égalité : {{tie}}.',
    open: 'Indécises, car il manque des jugements : {{number}}.',
  },
  questions: {
    order: 'Ordre',
    hardest: 'Les plus difficiles d’abord',
    easiest: 'Les plus faciles d’abord',
    suspect: 'Les moins discriminantes d’abord',
    unanswered: 'Personne n’a trouvé',
    only: 'Seulement celles où personne n’a trouvé ({{number}})',
  },
  reliability: {
    tau: 'Tau de Kendall',
    none: 'Il y a trop peu d’équipes ou de juges pour ce contrôle.',
    onSample: 'Seules comptent ici les questions entièrement jugées.',
  },
  charts: {
    undecided: 'attend des jugements',
    range: 'jusqu’à ce que donneraient les jugements manquants',
    download: 'Télécharger en {{format}} : {{title}}',
    intervals: '{{name}}, avec intervalles à 95 %',
    types: 'Par type de question ({{unit}})',
    units: 'Réponses courtes et passages',
    map: '{{name}}, par run et par question',
    mapTooLarge:
      'Cette tâche est trop grande pour une carte de ses runs et de ses questions. Le classeur donne chaque score.',
    easiestFirst: 'Questions, des plus faciles aux plus difficiles',
  },
};
