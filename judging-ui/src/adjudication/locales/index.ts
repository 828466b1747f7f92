import { defineTranslations } from '../../i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../i18n/translations' {
  interface Namespaces {
    adjudication: typeof en;
  }
}

export default defineTranslations('adjudication', { en, fr });
