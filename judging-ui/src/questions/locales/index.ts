import { defineTranslations } from '../../i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../i18n/translations' {
  interface Namespaces {
    questions: typeof en;
  }
}

export default defineTranslations('questions', { en, fr });
