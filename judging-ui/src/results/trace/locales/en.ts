export const en = {
  evidence: 'Evidence',
  steps_one: 'Trace: {{count, number}} step',
  steps_other: 'Trace: {{count, number}} steps',
  score: 'score {{score, number(maximumSignificantDigits: 3)}}',
  more: 'Show all',
  less: 'Show less',
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    trace: typeof en;
  }
}
