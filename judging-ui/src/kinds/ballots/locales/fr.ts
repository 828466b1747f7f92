import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  prompt: 'Consigne',
  position: 'Bulletin {{n}} sur {{total}}',
  openBallot: 'Bulletin {{n}}, à faire',
  doneBallot: 'Bulletin {{n}}, fait',
  gone: 'Cette question n’a plus de bulletin à trancher.',
  verdict: 'Verdict :',
  decide: 'Enregistrer ma décision',
  check: 'Vérifier mes choix',
  save: 'Enregistrer et continuer',
  change: 'Enregistrer ma modification',
  leave: 'Le laisser',
  next: 'Bulletin suivant',
  keys: 'Les touches numériques répondent à la question marquée. N et P mènent à la suivante et à la précédente.',
  incomplete: 'Répondez d’abord à la question marquée.',
  closed: 'Vous ne pouvez plus voter dans cette tâche.',
  unsavedChange: 'Ces choix ne sont pas enregistrés : c’est votre vote précédent qui compte.',
  showSaved: 'Revenir à mon vote enregistré',
  discard: 'Abandonner ma modification',
};
