import type { Translation } from '../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  judge: {
    title: 'Jugement',
    notYours: 'Vous n’êtes pas juge de cette tâche. Un organisateur peut vous donner ce rôle.',
    questions: 'Mes questions',
    review: 'Revoir mes jugements',
    done_one: '{{count, number}} élément jugé',
    done_other: '{{count, number}} éléments jugés',
    here: 'Jugés : {{done}} sur {{total}}',
    end: { title: 'Plus rien à juger', text: 'Un run déposé plus tard peut apporter de nouveaux éléments.' },
  },
  adjudicator: {
    title: 'Arbitrage',
    notYours: 'Vous n’êtes pas arbitre de cette tâche. Un organisateur peut vous donner ce rôle.',
    questions: 'Questions en désaccord',
    review: 'Revoir les décisions',
    done_one: '{{count, number}} désaccord tranché',
    done_other: '{{count, number}} désaccords tranchés',
    here: 'Tranchés : {{done}} sur {{total}}',
    end: { title: 'Plus aucun désaccord', text: 'D’autres peuvent survenir tant que les juges travaillent.' },
  },
  held: {
    title: 'Ce qui reste est réservé par d’autres juges',
    text: 'Le jugement n’est pas terminé. Leurs éléments reviendront s’ils s’absentent ou si un organisateur les libère ; cette page vérifie régulièrement.',
  },
  saving: {
    title: 'Enregistrement de vos derniers jugements',
    text: 'Gardez cette page ouverte jusqu’à ce qu’ils soient enregistrés.',
  },
  progress: 'Avancement',
  remaining_one: '{{count, number}} restant',
  remaining_other: '{{count, number}} restants',
  notLoaded: 'La question n’a pas pu être ouverte',
  lookAgain: 'Vérifier à nouveau',
  backToTask: 'Retour à la tâche',
  nextQuestion: 'Question suivante',
  ended: {
    title: 'Le jugement est terminé',
    text: 'Les organisateurs l’ont clos. Vous pouvez encore relire vos jugements.',
  },
  excluded: {
    title: 'Vos jugements ont été écartés',
    text: 'Vous ne recevez plus de question dans cette tâche. Les organisateurs peuvent vous dire pourquoi.',
  },
  removed: {
    title: 'Vous n’avez plus ce rôle dans cette tâche',
    text: 'Un organisateur vous l’a retiré, ou a modifié vos rôles ou la tâche. Les jugements enregistrés sont conservés. Les organisateurs peuvent vous en dire plus.',
    back: 'Mes campagnes',
  },
  timeLeft: {
    minutes: 'encore {{minutes}} min environ',
    hours: 'encore {{hours}} h {{minutes}} min environ',
  },
  actions: {
    undo: 'Annuler',
    comment: 'Commenter',
    refer: 'Soumettre à l’arbitre',
    flag: 'Signaler la question',
    skip: 'Passer',
  },
  comment: {
    title: 'Commenter cet élément',
    label: 'Commentaire',
    help: 'Il est enregistré avec votre jugement, pour l’arbitre. Entrée le valide.',
    send: 'Valider',
  },
  flag: {
    title: 'Signaler cette question',
    label: 'Quel est le problème ?',
    help: 'Seuls les organisateurs le liront. Entrée l’envoie.',
    send: 'Envoyer',
    sent: 'Les organisateurs ont reçu votre message.',
  },
  overrule: {
    title: 'Remplacer le verdict par « {{label}} »',
    label: 'Motif',
    help: 'Il est conservé avec le verdict.',
    send: 'Infirmer',
  },
  known_one: 'Réponse connue :',
  known_other: 'Réponses connues :',
  types: { factual: 'factuelle', definition: 'définition', list: 'liste', yesno: 'oui/non' },
  labels: { correct: 'Correct', incorrect: 'Incorrect', inexact: 'Inexact', unsupported: 'Non justifié' },
  save: {
    saved: 'Tout est enregistré',
    saving: 'Enregistrement…',
    failed_one: '{{count}} jugement non enregistré',
    failed_other: '{{count}} jugements non enregistrés',
    retrying: 'Vos jugements sont conservés dans ce navigateur et seront envoyés dès que possible.',
    fragile:
      'Ce navigateur ne peut pas conserver vos jugements : fermer ou recharger cet onglet fait perdre ceux qui ne sont pas enregistrés.',
    download: 'Télécharger les jugements',
    signedOut: 'L’auteur de ces jugements est déconnecté.',
    expired_one:
      'Votre session a pris fin et {{count}} jugement attend dans ce navigateur. Reconnectez-vous avec le même compte pour l’envoyer.',
    expired_other:
      'Votre session a pris fin et {{count}} jugements attendent dans ce navigateur. Reconnectez-vous avec le même compte pour les envoyer.',
    ofAnother_one:
      '{{count}} jugement d’un autre compte attend dans ce navigateur. Il partira quand son auteur s’y connectera.',
    ofAnother_other:
      '{{count}} jugements d’un autre compte attendent dans ce navigateur. Ils partiront quand leur auteur s’y connectera.',
    signOut:
      'Ce qui n’est pas enregistré reste dans ce navigateur, et ne comptera que lorsque vous vous y reconnecterez.',
    signOutLoses:
      'Ce navigateur ne peut pas conserver vos jugements : vous déconnecter fait perdre ceux qui ne sont pas enregistrés.',
    refused_one: 'Le serveur a refusé {{count}} jugement ({{questions}}). {{cause}}',
    refused_other: 'Le serveur a refusé {{count}} jugements ({{questions}}). {{cause}}',
    discard: 'Abandonner',
    shutOut: 'Vous n’avez plus ce rôle dans la tâche, ou l’élément n’en fait plus partie.',
    notCounting_one: '{{count}} jugement non compté',
    notCounting_other: '{{count}} jugements non comptés',
    uncounted: {
      'item-gone_one': '{{count}} jugement ({{questions}}) ne compte pas : son élément était passé à un autre juge.',
      'item-gone_other':
        '{{count}} jugements ({{questions}}) ne comptent pas : leurs éléments étaient passés à un autre juge.',
      'judging-ended_one':
        '{{count}} jugement ({{questions}}) est arrivé après la fin du jugement. Il est conservé, et comptera si les organisateurs reprennent le jugement et qu’aucun autre juge n’a son élément.',
      'judging-ended_other':
        '{{count}} jugements ({{questions}}) sont arrivés après la fin du jugement. Ils sont conservés, et compteront si les organisateurs reprennent le jugement et qu’aucun autre juge n’a leurs éléments.',
      'set-aside_one':
        '{{count}} jugement ({{questions}}) ne compte pas : les organisateurs ont écarté vos jugements, ou rouvert la question.',
      'set-aside_other':
        '{{count}} jugements ({{questions}}) ne comptent pas : les organisateurs ont écarté vos jugements, ou rouvert la question.',
    },
    leave: 'Quitter quand même',
    leaveWarning:
      'Vos jugements sont conservés dans ce navigateur. Ils partent de n’importe quelle page de Palmares, maintenant ou à votre prochaine visite.',
  },
  guidelines: { title: 'Consignes', none: 'Les organisateurs n’ont pas écrit de consignes pour cette tâche.' },
  list: { question: 'Question', text: 'Texte', type: 'Type', none: 'Aucune question pour l’instant.' },
  keys: { enter: 'Entrée', escape: 'Échap', backspace: 'Retour arrière', pageUp: 'Page préc.', pageDown: 'Page suiv.' },
  help: {
    title: 'Touches',
    layouts: 'Les chiffres se tapent sur la rangée du haut, sans Maj en AZERTY, ou sur le pavé numérique.',
    undo: 'Annuler tout ce qu’a donné votre dernière touche, même dans une question précédente.',
    comment: 'Commenter l’élément.',
    refer: 'Soumettre l’élément à l’arbitre, même si les juges sont d’accord. Il lui faut tout de même votre jugement.',
    flag: 'Signaler aux organisateurs un problème dans la question.',
    skip: 'Passer la question : ce que vous n’avez pas jugé revient aux autres juges.',
    this: 'Cette aide',
    escape: 'Fermer une fenêtre, ou renoncer à choisir une classe.',
  },
};
