export const en = {
  support: 'Coverage against support',
  length: 'Coverage against length',
} as const;

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    coverage: typeof en;
  }
}
