import type { Translation } from '../../i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  tab: 'Questions',
  embargo: 'Les questions ne sont pas encore diffusées',
  releasedOn: 'Elles seront diffusées le',
  search: 'Chercher dans les questions',
  allTypes: 'Tous les types',
  count_one: '{{count, number}} question',
  count_other: '{{count, number}} questions',
  noMatch: 'Aucune question ne correspond',
  keyIsSecret: 'Les équipes ne voient jamais le corrigé.',
  id: 'Id',
  type: 'Type',
  question: 'Question',
  key: 'Corrigé',
  expected_one: '{{count, number}} élément attendu',
  expected_other: '{{count, number}} éléments attendus',
  rewording: 'Reformulation de {{id}}',
  withdrawn: 'Retirée : {{reason}}',
};
