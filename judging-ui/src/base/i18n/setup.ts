import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { preferredLanguage } from './language';

const FILES = {
  en: import.meta.glob<object>('../../**/locales/en.ts', { eager: true, import: 'en' }),
  fr: import.meta.glob<object>('../../**/locales/fr.ts', { eager: true, import: 'fr' }),
};

/** French has a plural form for round millions. It reads like the usual one, so nobody has to write it. */
function withMillions(texts: object): object {
  const entries = Object.entries(texts).flatMap(([key, text]: [string, string | object]): [string, unknown][] => {
    if (typeof text !== 'string') return [[key, withMillions(text)]];
    return [key, key.replace(/_other$/, '_many')].map((name) => [name, text]);
  });
  return Object.fromEntries(entries);
}

/** The texts of `people/locales/` are in the namespace `people`. */
function byNamespace(files: Record<string, object>): Record<string, object> {
  const entries = Object.entries(files).map(([path, texts]) => [path.split('/').at(-3), withMillions(texts)]);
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
  resources: { en: byNamespace(FILES.en), fr: byNamespace(FILES.fr) },
});
