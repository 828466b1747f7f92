import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  answer: 'Réponse',
  document: 'Document {{id}}',
  names: { answer: 'Réponse {{id}}', run: 'Copie d’une équipe {{id}}' },
  quoted: '« {{text}} »',
  missing: 'Ce document n’est pas dans le corpus : il n’y a rien à lire.',
  ownCopy: 'Cette copie du document vient d’une équipe. Personne ne l’a comparée à l’original.',
  likeliest: 'Le surlignage ne repose que sur des mots communs. Lisez au-delà.',
  noPassage: 'Aucun passage n’a de mot significatif en commun.',
  within: 'La phrase dans sa réponse',
  rows: 'Lignes à noter',
  position: 'Texte {{n}} sur {{total}}',
  previous: 'Texte précédent',
  next: 'Texte suivant',
  referred: 'Soumis à l’arbitre.',
  confirm_one: 'Confirmer {{count}} fois « {{label}} »',
  confirm_other: 'Confirmer {{count}} fois « {{label}} »',
  goOn: 'Continuer',
  gone: 'Cette question n’a plus rien à trancher.',
  closed: 'Vous ne pouvez plus modifier vos jugements dans cette tâche.',
  verdict: 'Verdict :',
  nextDispute: 'Désaccord suivant',
  hints: {
    grades: 'La touche d’une note la donne à la ligne encadrée, et passe à la suite.',
    marks:
      'Tapez la lettre de chaque pépite donnée, deux fois si elle l’est en partie. Ses mots sélectionnés sont gardés.',
  },
  notices: {
    repeat: 'Cela ressemblait à une double frappe : aucune note n’a été donnée. Lisez cette ligne, puis recommencez.',
    unread: 'Trop tôt : rien n’a été confirmé. Lisez la réponse et les pépites, puis confirmez.',
    unseen: 'Des pépites ou des lignes n’étaient pas visibles : rien n’a été confirmé. Lisez la suite.',
    ungraded: 'Donnez d’abord sa note à chaque ligne.',
  },
  help: {
    grade: 'Donner à la ligne encadrée la note qui porte cette touche, et passer à la suite.',
    mark: 'Devant des pépites : marquer comme donnée celle qui porte cette lettre. Une deuxième fois : en partie donnée. Une troisième : sans marque. Les mots sélectionnés d’abord dans la réponse sont gardés avec la marque.',
    confirm: 'Devant des pépites : juger absentes toutes celles qui n’ont pas de marque. Puis passer au texte suivant.',
    rows: 'Ligne précédente ou suivante.',
    texts: 'Texte précédent ou suivant.',
    scroll: 'Faire défiler le texte.',
    next: 'Question suivante. Celle-ci reviendra si elle n’est pas terminée.',
  },
  import: {
    title: 'Jugements recueillis ailleurs',
    help: 'Un tableau avec les colonnes {{columns}}. Les runs y sont désignés par leur nom. Le réimporter n’ajoute que ce qui a changé.',
    warning: 'Ses jugements compteront aussitôt, et remplaceront ceux des mêmes juges sur les mêmes éléments.',
    done_one: '{{count, number}} jugement importé.',
    done_other: '{{count, number}} jugements importés.',
  },
};
