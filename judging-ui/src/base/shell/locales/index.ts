import { defineTranslations } from '../../i18n/translations';
import { en } from './en';
import { fr } from './fr';

declare module '../../i18n/translations' {
  interface Namespaces {
    shell: typeof en;
  }
}

export default defineTranslations('shell', { en, fr });
