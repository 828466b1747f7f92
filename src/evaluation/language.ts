export const LANGUAGES = ['en', 'fr'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A message in every language, so that a missing translation does not compile. */
export type Localized = Readonly<Record<Language, string>>;

export const both = (en: string, fr: string): Localized => ({ en, fr });
