import { defineTranslations } from '../../../../base/i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    baseline: typeof en;
  }
}

export default defineTranslations('baseline', { en, fr });
