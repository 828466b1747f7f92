import { defineTranslations } from '../../base/i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../base/i18n/translations' {
  interface Namespaces {
    questions: typeof en;
  }
}

export default defineTranslations('questions', { en, fr });
