import type { Language } from '../../../../src/evaluation/language';

/** Each feature adds its English texts here, from its locales/index.ts. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Namespaces {}

/** The same keys as the English texts, no more and no fewer. */
export type Translation<Texts> = {
  [Key in keyof Texts]: Texts[Key] extends string ? string : Translation<Texts[Key]>;
};

export interface Translations {
  namespace: string;
  texts: Record<Language, object>;
}

export function defineTranslations<Name extends keyof Namespaces>(
  namespace: Name,
  texts: Record<Language, Translation<Namespaces[Name]>>,
): Translations {
  return { namespace, texts };
}

declare module 'i18next' {
  interface CustomTypeOptions {
    defaultNS: 'shared';
    resources: Namespaces;
    strictKeyChecks: true;
  }
}
