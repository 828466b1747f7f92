import { defineTranslations } from '../../../base/i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    supervision: typeof en;
  }
}

export default defineTranslations('supervision', { en, fr });
