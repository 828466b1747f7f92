import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  pool: {
    title: 'Faire juger les éléments par un modèle',
    help: 'Le modèle lit ce que lit un juge, avec les consignes et les exemples d’entraînement, et donne un jugement et sa raison. Il ne reçoit que les éléments qu’il n’a pas encore jugés.',
    running: 'Le modèle {{model}} juge les éléments',
    done: 'Le modèle {{model}} a terminé',
    stopped: 'Le modèle {{model}} a été arrêté. Relancez-le pour continuer.',
    capped: 'Le modèle {{model}} a atteint son plafond. Relancez-le pour continuer.',
    failed: 'Le modèle {{model}} n’a pas pu terminer. Relancez-le pour continuer.',
  },
  board: {
    title: 'Le modèle qui note le classement',
    help: 'Fixez un plafond, car ce sont les dépôts des équipes qui font la dépense. Il vaut jusqu’à ce que vous relanciez le modèle.',
    notStarted: 'Aucun run n’est noté tant que vous n’avez pas lancé {{model}}.',
    notOffered: 'L’exploitant du serveur n’a déclaré aucun service avec le modèle {{model}}.',
    running: 'Le modèle {{model}} note les runs',
    done: 'Le modèle {{model}} attend le prochain dépôt',
    stopped: 'Le modèle {{model}} a été arrêté : les nouveaux dépôts ne sont pas notés',
    capped: 'Le modèle {{model}} a atteint son plafond : les nouveaux dépôts ne sont pas notés',
    failed: 'Le modèle {{model}} n’a pas pu terminer, et réessaiera au prochain dépôt',
  },
  progress: 'Éléments traités',
  labelled: 'Éléments jugés : {{labelled, number}}.',
  labelledOf: 'Éléments jugés : {{labelled, number}} sur {{items, number}}.',
  unusable: 'Réponses sans jugement : {{unusable, number}}.',
  cut: 'Réponses coupées : {{cut, number}}. Autorisez-en de plus longues.',
  failed: 'Éléments sans réponse : {{failed, number}}.',
  calls: 'Appels : {{calls, number}}.',
  callsOf: 'Appels : {{calls, number}} sur {{maxCalls, number}}.',
  tokens: 'Tokens : {{tokens, number}}.',
  tokensOf: 'Tokens : {{tokens, number}} sur {{maxTokens, number}}.',
  prompt: 'Version du prompt : {{prompt}}.',
  stop: 'Arrêter',
  start: 'Estimer, puis lancer',
  maxCalls: 'Plafond d’appels',
  maxTokens: 'Plafond de tokens',
  noCap: 'Aucun',
  thinks: 'Longueur des réponses',
  replyTokens: 'Plus longue réponse, en tokens',
  replyTokensHelp:
    'Une réponse coupée ne donne pas de jugement. Un modèle qui raisonne d’abord à voix haute en demande quelques milliers.',
  own: 'Utiliser un autre service, depuis votre machine',
  noEndpoint:
    'L’exploitant du serveur n’a déclaré aucun service de modèles. Vous pouvez utiliser tout service compatible avec OpenAI depuis votre machine.',
  command: 'Commande',
};
