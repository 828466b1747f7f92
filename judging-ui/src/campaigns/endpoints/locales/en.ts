export const en = {
  model: 'Model',
  offered: '{{model}}, at {{endpoint}} ({{host}})',
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    endpoints: typeof en;
  }
}
