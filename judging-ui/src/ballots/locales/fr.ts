import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  prompt: 'Consigne',
  progress: 'Enregistrés : {{done}} · Restants : {{left}}',
  mine: 'Mes votes',
  mineHelp: 'Du plus récent au plus ancien. Ouvrez-en un pour le relire ou le modifier.',
  noVote: 'Vous n’avez pas encore voté.',
  save: 'Enregistrer et continuer',
  change: 'Enregistrer ma modification',
  skip: 'Passer',
  leave: 'Le laisser',
  next: 'Bulletin suivant',
  keys: 'Les touches numériques répondent à la question marquée. N et P mènent à la suivante et à la précédente.',
  incomplete: 'Répondez d’abord à la question marquée.',
  closed: 'Vous ne pouvez plus voter dans cette tâche.',
  notCounted:
    'Votre vote est conservé, mais ne compte pas : le bulletin était passé à un autre juge, ou le jugement est terminé.',
  notSaved: 'Pas encore enregistré. Vos choix restent dans ce navigateur : réessayez.',
  lookAgain: 'Chercher de nouveau',
  back: 'Retour à la tâche',
  states: {
    done: 'Il ne reste aucun bulletin pour vous.',
    skipped: 'Il ne reste que les bulletins que vous avez passés.',
    held: 'D’autres juges détiennent ce qui reste. Une partie peut revenir.',
    ended: 'L’organisateur a mis fin au jugement.',
    excluded: 'Vos votes ont été écartés, et vous ne recevez plus de bulletins.',
  },
};
