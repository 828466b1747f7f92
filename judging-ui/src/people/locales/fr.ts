import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Personnes',
  members: 'Membres',
  noMember: 'Personne n’a encore rejoint la campagne.',
  name: 'Nom',
  login: 'Identifiant',
  role: 'Rôle',
  team: 'Équipe',
  required: 'Remplissez ce champ.',
  teamHint: 'Choisissez une équipe, ou saisissez un nouveau nom.',
  newTeam: '« {{name}} » sera une nouvelle équipe.',
  invite: {
    title: 'Ajouter une personne',
    submit: 'Créer le lien',
    link: 'Lien pour {{name}}',
    shownOnce: 'Envoyez-le maintenant : il ne sert qu’une fois et ne sera plus affiché.',
    roles: {
      participant: 'Dépose les runs d’une équipe.',
      judge: 'Juge les réponses, et voit le corrigé.',
      adjudicator: 'Tranche les désaccords entre les juges.',
      organizer: 'Voit tout, ajoute des personnes et publie.',
    },
  },
  invitations: {
    title: 'Invitations en attente',
    expires: 'Expiration',
    actions: 'Actions',
    revoke: 'Révoquer',
    revokeNamed: 'Révoquer l’invitation de {{name}}',
    revokeHelp: 'Son lien cessera de fonctionner. Vous pourrez en créer un autre.',
  },
};
