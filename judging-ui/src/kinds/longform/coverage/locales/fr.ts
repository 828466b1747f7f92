import type { Translation } from '../../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  support: 'Couverture et appui des citations',
  length: 'Couverture et longueur',
};
