import i18next from 'i18next';
import { useTranslation } from 'react-i18next';
import { type Language, LANGUAGES } from '../../../../src/evaluation/language';
import { browserStore } from '../storage';

const STORAGE_KEY = 'palmares-language';

const asLanguage = (tag: string | null | undefined): Language | undefined =>
  LANGUAGES.find((language) => language === tag?.toLowerCase().split('-')[0]);

/** The viewer's last choice, or else the first of their browser's languages that Palmares speaks. */
export function preferredLanguage(): Language {
  return [browserStore.readText(STORAGE_KEY), ...navigator.languages].map(asLanguage).find(Boolean) ?? 'en';
}

export function currentLanguage(): Language {
  return asLanguage(i18next.language) ?? 'en';
}

export function useLanguage(): Language {
  useTranslation();
  return currentLanguage();
}

/** For numbers and dates: the browser's variant of the language when it has one, such as en-GB or fr-CA. */
export function useLocale(): string {
  const language = useLanguage();
  return navigator.languages.find((tag) => /^\w\w-[A-Z]{2}$/.test(tag) && asLanguage(tag) === language) ?? language;
}

export async function chooseLanguage(language: Language): Promise<void> {
  await i18next.changeLanguage(language);
  browserStore.writeText(STORAGE_KEY, language);
}
