import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Licence du corpus',
  read: 'Lire la licence du corpus',
  first: 'Acceptez la licence pour télécharger le corpus.',
  recorded: 'Votre nom, l’heure et l’empreinte de ce texte sont enregistrés pour les organisateurs.',
  accept: 'J’accepte cette licence',
  accepted: 'Vous avez accepté cette licence :',
  acceptances: 'Acceptations',
  none: 'Personne ne l’a encore acceptée.',
  person: 'Personne',
  team: 'Équipe',
  when: 'Acceptation',
  text: 'Texte',
  current: 'Actuel',
  earlier: 'Antérieur',
};
