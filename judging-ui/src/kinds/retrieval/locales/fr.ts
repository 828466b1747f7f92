import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  trec: 'Qrels et runs pour trec_eval',
  rules_one: 'Un run donne {{count, number}} document par question, au format TREC ou dans un tableau.',
  rules_other: 'Un run classe jusqu’à {{count, number}} documents par question, au format TREC ou dans un tableau.',
  import: {
    title: 'Qrels et jugements venus d’ailleurs',
    help: 'Des qrels TREC, avec « topic 0 document note » à chaque ligne, ou un tableau aux colonnes question, document, label et, au choix, judge. Réimporter le fichier n’ajoute que ce qui a changé.',
    warning:
      'Ses notes compteront aussitôt. Celle qui ne nomme aucun juge est un verdict, et l’emporte sur les notes des juges.',
  },
  preview: {
    title: 'Ce que voit un juge',
    help: 'Vous pouvez l’essayer. Rien n’est enregistré.',
    question: 'Pourquoi la glace flotte-t-elle ?',
    document:
      'Quand l’eau gèle, ses molécules se rangent en un réseau aéré. La glace est donc moins dense que l’eau, et flotte.',
  },
};
