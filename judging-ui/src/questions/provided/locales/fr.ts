import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Documents fournis',
  purpose:
    'Donnez aux équipes les 100 meilleurs documents de chaque question, pour qu’elles puissent participer sans moteur de recherche. Elles les reçoivent avec les questions, jamais avant.',
  forTeams: 'Les meilleurs documents d’un moteur de recherche pour chaque question, 100 au plus.',
  bySearch: 'Classés par la recherche intégrée, le',
  byFile: 'Importés de {{name}}, le',
  covered: 'Questions ayant des documents : {{number}}.',
  stale: 'Ce classement n’est plus à jour',
  changedQuestions: 'Questions ajoutées ou reformulées depuis : {{number}}.',
  corpusChanged: 'Le corpus a changé depuis. Les documents disparus sont écartés.',
  run: 'Classement (run TREC)',
  texts: 'Avec les textes (JSON Lines)',
  textsLater: 'Les textes viennent avec le corpus, une fois celui-ci diffusé et sa licence acceptée.',
  rank: 'Classer les documents',
  rankAgain: 'Classer de nouveau',
  fileWarning: 'Il remplacera le classement actuel des documents.',
  replaceWarning: 'Le classement de la recherche intégrée remplacera celui de {{name}}.',
  released: 'Les questions sont diffusées : les équipes reçoivent aussitôt tout changement.',
  uploadHelp:
    'Ou déposez le classement d’un autre moteur, en run TREC : « question Q0 document rang score nom » à chaque ligne.',
  saved: 'Documents fournis enregistrés.',
  remove: 'Supprimer le classement',
  removeWarning: 'Les équipes ne recevront plus de documents avec les questions. Le corpus reste tel quel.',
};
