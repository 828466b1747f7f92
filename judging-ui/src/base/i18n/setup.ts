import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { LANGUAGES } from '../../../../src/evaluation/language';
import { preferredLanguage } from './language';
import type { Translations } from './translations';

const features = Object.values(
  import.meta.glob<Translations>('../../**/locales/index.ts', { eager: true, import: 'default' }),
);

/** French has a plural form for round millions. It reads like the usual one, so nobody has to write it. */
function withMillions(texts: object): object {
  const entries = Object.entries(texts).flatMap(([key, text]: [string, string | object]): [string, unknown][] => {
    if (typeof text !== 'string') return [[key, withMillions(text)]];
    return [key, key.replace(/_other$/, '_many')].map((name) => [name, text]);
  });
  return Object.fromEntries(entries);
}

i18next.on('languageChanged', (language) => (document.documentElement.lang = language));

void i18next.use(initReactI18next).init({
  lng: preferredLanguage(),
  fallbackLng: 'en',
  defaultNS: 'shared',
  initAsync: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
  resources: Object.fromEntries(
    LANGUAGES.map((language) => [
      language,
      Object.fromEntries(features.map(({ namespace, texts }) => [namespace, withMillions(texts[language])])),
    ]),
  ),
});
