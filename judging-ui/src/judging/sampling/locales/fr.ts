import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Échantillon',
  badge: 'Estimations',
  estimate: 'estimation',
  heading: 'estimé d’après {{sampled, number}} sur {{total, number}}',
  bar: 'Estimation : {{score}}.',
  legend: {
    estimate: 'Estimation d’après un échantillon',
    interval: 'Intervalle à 95 % : ce que donnerait le jugement complet',
  },
  settings: {
    title: 'Ce qui est jugé',
    intro:
      'Si les juges manquent de temps pour toutes les questions, ils peuvent en juger un échantillon aléatoire. L’onglet Jugement montre alors ce qu’apporterait chaque heure de plus, et vous mettez fin au jugement quand les scores sont assez précis.',
    all: 'Toutes les questions',
    allHelp: 'Les scores sont exacts.',
    sample: 'Un échantillon aléatoire des questions',
    sampleHelp:
      'Les juges reçoivent les questions dans un ordre aléatoire, qui ne change jamais. Les scores sont estimés, avec un intervalle à 95 %, à partir de 30 questions.',
    model: 'Modèle qui resserre les estimations',
    modelHelp:
      'Il doit juger tous les éléments. L’échantillon corrige ses erreurs : un mauvais modèle ne nuit donc pas.',
    noModel: 'Aucun',
    models: 'Obtenir les jugements d’un modèle',
  },
  card: {
    title: 'Précision de l’échantillon',
    settings: 'Réglages',
    nothing: 'Il ne reste rien à juger : aucun score n’est une estimation.',
    noMeasure:
      'Aucune mesure principale de cette tâche ne peut être estimée, car aucune n’est une moyenne sur ses questions.',
    size_one: '{{count, number}} question compte, sur {{total, number}}.',
    size_other: '{{count, number}} questions comptent, sur {{total, number}}.',
    beyond_one: '{{count, number}} autre est réglée, et comptera quand les précédentes le seront.',
    beyond_other: '{{count, number}} autres sont réglées, et compteront quand les précédentes le seront.',
    unlabelled_one: 'Le modèle {{name}} n’a pas jugé tous les éléments d’au moins {{count, number}} question.',
    unlabelled_other: 'Le modèle {{name}} n’a pas jugé tous les éléments d’au moins {{count, number}} questions.',
    gainsLess: 'Ils sont tenus pour faux de sa part : il resserre donc moins les estimations.',
    leftOut:
      'Il n’a pas jugé également l’échantillon et les autres questions : il est donc écarté. Faites-lui juger tous les éléments.',
    judged: 'Jugé',
    now: 'Maintenant',
    more_one: '{{count, number}} question de plus',
    more_other: '{{count, number}} questions de plus',
    all_one: 'La dernière question',
    all_other: 'Les {{count, number}} restantes',
    tooFew: 'trop peu de questions',
    exact: 'exact',
    labels: 'Jugements à donner',
    hours: 'Temps des juges',
    help: '± est la plus large marge à 95 % parmi les runs. Mettez fin au jugement quand elle est assez faible, et avant de regarder le classement : s’arrêter quand un run est en tête biaiserait les résultats.',
    atWorst: 'Tant qu’une mesure n’a pas 30 questions, ses marges supposent le pire.',
  },
  waiting: {
    title: 'L’échantillon attend ces questions, dans cet ordre',
    question: 'Question {{id}}',
    labels_one: '{{count, number}} élément attend des juges',
    labels_other: '{{count, number}} éléments attendent des juges',
    documents_one: '{{count, number}} élément attend son document',
    documents_other: '{{count, number}} éléments attendent leurs documents',
    disputes_one: '{{count, number}} désaccord attend un arbitre',
    disputes_other: '{{count, number}} désaccords attendent un arbitre',
    ruling: 'une réponse NIL attend votre décision : donnez à la question une réponse connue, ou NIL',
    held: 'retenue par {{name}} jusqu’au',
  },
};
