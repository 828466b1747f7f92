import type { Translation } from '../../../base/i18n/translations';
import type { en } from './en';

export const fr: Translation<typeof en> = {
  model: 'Modèle',
  offered: '{{model}}, sur {{endpoint}} ({{host}})',
};
