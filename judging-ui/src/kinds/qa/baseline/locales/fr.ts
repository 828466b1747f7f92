import type { Translation } from '../../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  title: 'Référence',
  help: 'Palmares répond aux questions à partir du corpus, sans le corrigé. Son run est jugé comme les autres, ce qui ajoute des items à la file des juges, et figure à côté du classement.',
  replaces: 'La relancer remplace son run. Les jugements déjà rendus sont conservés.',
  start: 'Lancer la référence',
  again: 'Relancer la référence',
  waiting: 'En attente du serveur',
  progress: '{{step}} ({{done}}/{{total}})',
};
