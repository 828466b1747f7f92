export const en = {
  title: 'Baseline',
  help: 'Palmares answers the questions from the corpus, without the answer key. Its run is judged like the others, which adds items to the judges’ queue, and is shown beside the ranking.',
  replaces: 'Running it again replaces its run. Labels already given are kept.',
  start: 'Run the baseline',
  again: 'Run the baseline again',
  waiting: 'Waiting for the server',
  progress: '{{step}} ({{done}}/{{total}})',
};

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    baseline: typeof en;
  }
}
