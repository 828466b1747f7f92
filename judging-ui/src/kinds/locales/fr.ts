import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  choice: 'Ce que la tâche demande aux systèmes',
  preset: 'Préréglage',
  presetHelp: 'Il remplit les réglages, que vous pourrez modifier ensuite.',
  noPreset: 'Réglages par défaut',
  fillIn: 'Remplir avec un préréglage :',
  oneALine: 'Une entrée par ligne.',
  setting: '{{name}} : {{value}}.',
  answers_one: 'Un run donne {{count, number}} réponse à chaque question.',
  answers_other: 'Un run donne jusqu’à {{count, number}} réponses classées à chaque question.',
  voters_one: 'Chaque bulletin est rempli par {{count, number}} juge, qui ne connaît pas les runs.',
  voters_other: 'Chaque bulletin est rempli par {{count, number}} juges, qui ne connaissent pas les runs.',
  automatic: 'Les runs sont notés d’après le corrigé des organisateurs, sans juges.',
  questionFile:
    'Un tableau (TSV, CSV, xlsx ou JSON) avec ces colonnes. Il remplace les questions de la tâche ; vous voyez d’abord les changements.',
  columns: {
    title: 'Colonnes',
    id: 'un nom pour la question',
    type: 'l’une de ces valeurs : {{types}}',
    expected_count: 'facultatif, pour une liste : le nombre d’éléments demandés',
    text: 'la question, ou la consigne',
    answers: 'les bonnes réponses, s’il y en a, séparées par une barre verticale',
    released: '{{meaning}} (communiqué aux équipes)',
  },
  votes: {
    title: 'Votes recueillis ailleurs',
    help: 'Un tableau avec les colonnes {{columns}}. Les runs y sont désignés par leur nom. Le réimporter n’ajoute que ce qui a changé.',
    warning: 'Ses votes compteront aussitôt, et remplaceront ceux des mêmes votants sur les mêmes bulletins.',
    done_one: '{{count, number}} vote importé.',
    done_other: '{{count, number}} votes importés.',
  },
  concepts: {
    title: 'Concepts et fiches',
    help: 'Facultatif, après les questions : un tableau avec les colonnes concept (un chemin, tel que Solides/Cônes) et card, ou l’arbre de We-Math. Les questions peuvent alors désigner un concept par sa dernière partie.',
    warning: 'Il remplacera le concept et la fiche de chaque question qu’il couvre.',
    done_one: '{{count, number}} question modifiée.',
    done_other: '{{count, number}} questions modifiées.',
  },
  images: {
    title: 'Images',
    help: 'Un zip des images citées par les questions. Les équipes le reçoivent avec les questions, et pas avant.',
    warning: 'Il remplacera toutes les images de la tâche. C’est irréversible.',
    download: 'Images (zip)',
    done_one: '{{count, number}} image importée.',
    done_other: '{{count, number}} images importées.',
  },
  conditions: {
    title: 'Conditions selon les documents donnés',
    help: 'Facultatif : repose chaque question avec les k premiers documents fournis, avec ses documents de référence, avec l’un d’eux en moins, et avec des documents sans rapport. Les résultats les comparent à l’absence de tout document.',
    noCorpus: 'Avec un corpus, chaque question peut être reposée avec des documents différents.',
    depths: 'Valeurs de k',
    badDepths: 'Donnez au plus dix nombres, de 1 à 100.',
    build: 'Construire les variantes',
    done: 'Variantes ajoutées : {{added}}. Supprimées : {{removed}}.',
  },
};
