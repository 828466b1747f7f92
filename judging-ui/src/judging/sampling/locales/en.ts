export const en = {
  tab: 'Sampled judging',
  badge: 'Estimates',
  estimate: 'estimate',
  heading: 'estimated from {{sampled, number}} of {{total, number}}',
  bar: 'Estimate: {{score}}.',
  legend: {
    estimate: 'Estimate from a sample',
    interval: '95% interval: what judging everything would give',
  },
  settings: {
    title: 'How much is judged',
    intro:
      'If the judges lack the time for every question, they can judge a random sample. The Judging tab then shows what each further hour would gain, and you end the judging when the scores are precise enough.',
    all: 'Every question',
    allHelp: 'Scores are exact.',
    sample: 'A random sample of the questions',
    sampleHelp:
      'Judges get the questions in a random order, which never changes. Scores are estimates, with a 95% interval, from 30 questions on.',
    model: 'Model that narrows the estimates',
    modelHelp: 'It should label every item. The sample corrects its errors, so a poor model does no harm.',
    noModel: 'None',
    models: 'Get a model’s labels',
  },
  card: {
    title: 'Precision of the sample',
    settings: 'Settings',
    nothing: 'Nothing is left to judge, so no score is an estimate.',
    noMeasure: 'No main measure of this task can be estimated, since none is a mean over its questions.',
    size_one: '{{count, number}} of the {{total, number}} questions counts.',
    size_other: '{{count, number}} of the {{total, number}} questions count.',
    beyond_one: '{{count, number}} more is settled, and will count once those before it are.',
    beyond_other: '{{count, number}} more are settled, and will count once those before them are.',
    unlabelled_one: 'The model {{name}} has left items unlabelled on {{count, number}} question or more.',
    unlabelled_other: 'The model {{name}} has left items unlabelled on {{count, number}} questions or more.',
    gainsLess: 'They count as wrong for it, so it narrows the estimates less.',
    leftOut: 'It did not label the sample and the other questions alike, so it is left out. Have it label every item.',
    judged: 'Judged',
    now: 'Now',
    more_one: '{{count, number}} more question',
    more_other: '{{count, number}} more questions',
    all_one: 'The last question',
    all_other: 'All the other {{count, number}}',
    tooFew: 'too few questions',
    exact: 'exact',
    labels: 'Labels to give',
    hours: 'Judges’ time',
    help: '± is the widest 95% margin among the runs. End the judging when it is small enough, and before you look at the ranking: to stop when a run is ahead would bias the results.',
    atWorst: 'Until a measure has 30 questions, its margins assume the worst.',
  },
  waiting: {
    title: 'The sample waits for these questions, in this order',
    question: 'Question {{id}}',
    labels_one: '{{count, number}} item awaits judges',
    labels_other: '{{count, number}} items await judges',
    documents_one: '{{count, number}} item awaits its document',
    documents_other: '{{count, number}} items await their documents',
    disputes_one: '{{count, number}} dispute awaits an adjudicator',
    disputes_other: '{{count, number}} disputes await an adjudicator',
    ruling: 'a NIL response awaits your ruling: give the question a known answer, or NIL',
    held: 'held by {{name}} until',
  },
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    sampling: typeof en;
  }
}
