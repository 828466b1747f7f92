export const en = {
  trec: 'Qrels and runs for trec_eval',
  rules_one: 'A run gives {{count, number}} document for each question, in TREC’s layout or as a table.',
  rules_other: 'A run ranks up to {{count, number}} documents for each question, in TREC’s layout or as a table.',
  import: {
    title: 'Qrels and judgments from elsewhere',
    help: 'TREC’s qrels, with “topic 0 document grade” on each line, or a table with the columns question, document, label and, if you wish, judge. Importing the file again adds only what changed.',
    warning:
      'Its grades will count at once. One that names no judge is a verdict, and prevails over the judges’ grades.',
  },
  preview: {
    title: 'What a judge sees',
    help: 'You can try it. Nothing is saved.',
    question: 'Why does ice float?',
    document:
      'As water freezes, its molecules settle into an open lattice. Ice is therefore less dense than water, and will float on it.',
  },
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    retrieval: typeof en;
  }
}
