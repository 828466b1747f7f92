import { defineTranslations } from '../../i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../i18n/translations' {
  interface Namespaces {
    shared: typeof en;
  }
}

export default defineTranslations('shared', { en, fr });
