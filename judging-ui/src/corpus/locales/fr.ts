import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Corpus',
  search: 'Chercher dans le corpus',
  submit: 'Chercher',
  how: 'Saisissez quelques mots, ou une question entière. Mettez une expression entre guillemets.',
  indexing: 'Indexation du corpus en cours : {{done, number}} documents sur {{total, number}}. Les résultats suivront.',
  hits: 'Documents trouvés',
  count_one: '{{count, number}} document',
  count_other: '{{count, number}} documents, du plus au moins pertinent',
  best: 'Les {{number, number}} documents les plus pertinents',
  noHit: 'Aucun document ne contient ces mots.',
  choose: 'Ouvrez un document pour le lire ici.',
  document: 'Document {{id}}',
  source: 'Source : {{document}}',
  sourceMoved: '« {{answer}} » n’est plus à l’endroit qu’indique la source de la question : le corpus a changé.',
  panel: { button: 'Corpus', help: 'Chercher dans le corpus pour vérifier un fait. Échap : retour aux éléments.' },
  author: {
    answer: 'Réponse',
    how: 'Sélectionnez-la dans le texte, ou saisissez-la : ↓ et ↑ parcourent ses occurrences.',
    place: '{{place}} sur {{total}}',
    absent: 'introuvable',
    write: 'Rédiger une question',
    attach: 'Ajouter au corrigé de {{id}}',
    checking: 'Vérification de la question {{id}}. Corrigé : {{answers}}',
    back: 'Retour aux questions',
  },
  api: {
    title: 'Chercher dans le corpus depuis un script',
    how: 'Avec un jeton d’API créé sur la page de votre compte, cette requête donne les meilleurs documents, chacun avec un extrait. Le nombre de requêtes est limité : pour un traitement en masse, téléchargez le corpus.',
    example: 'vos mots',
    document: 'Celle-ci donne le texte entier d’un document.',
  },
};
