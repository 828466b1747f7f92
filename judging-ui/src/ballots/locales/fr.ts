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
  unsavedChange: 'Ces choix ne sont pas enregistrés : c’est votre vote précédent qui compte.',
  showSaved: 'Revenir à mon vote enregistré',
  discard: 'Abandonner ma modification',
  notCounted: {
    'item-gone': 'Votre vote est conservé, mais ne compte pas : le bulletin était passé à un autre juge.',
    'judging-ended':
      'Le jugement est terminé. Votre vote est conservé, et comptera si les organisateurs le reprennent et qu’aucun autre juge n’a le bulletin.',
    'set-aside':
      'Votre vote est conservé, mais ne compte pas : les organisateurs ont écarté vos votes, ou rouvert la question.',
  },
  shutOut:
    'Non enregistré : vous n’êtes plus juge de cette tâche, ou le bulletin n’en fait plus partie. Les organisateurs peuvent vous en dire plus.',
  notSaved: 'Pas encore enregistré. Vos choix restent dans ce navigateur : réessayez.',
  lookAgain: 'Chercher de nouveau',
  back: 'Retour à la tâche',
  states: {
    done: 'Il ne reste aucun bulletin pour vous.',
    skipped: 'Il ne reste que les bulletins que vous avez passés.',
    held: 'D’autres juges détiennent ce qui reste. Une partie peut revenir.',
    ended: 'L’organisateur a mis fin au jugement.',
    removed: 'Vous n’êtes plus juge de cette tâche. Les votes que vous avez enregistrés sont conservés.',
    excluded: 'Vos votes ont été écartés, et vous ne recevez plus de bulletins.',
  },
};
