import { defineTranslations } from '../../../base/i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    appeals: typeof en;
  }
}

export default defineTranslations('appeals', { en, fr });
