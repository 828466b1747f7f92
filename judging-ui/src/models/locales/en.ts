export const en = {
  page: {
    link: 'Models and sampling: ways to save judging time',
    back: '← Judging',
    help: 'A model’s labels are kept apart from people’s. Judges never see them, and they move no score unless you choose so on this page.',
  },
} as const;

declare module '../../base/i18n/translations' {
  interface Namespaces {
    models: typeof en;
  }
}
