export const en = {
  answer: 'Answer',
  document: 'Document {{id}}',
  names: { answer: 'Answer {{id}}', run: 'Team’s copy {{id}}' },
  quoted: '“{{text}}”',
  missing: 'This document is not in the corpus, so there is nothing to read.',
  ownCopy: 'This is a team’s own copy of the document. Nobody has checked it against the original.',
  likeliest: 'The highlight is a guess from shared words. Read beyond it.',
  noPassage: 'No passage shares a telling word.',
  within: 'The sentence in its answer',
  rows: 'Rows to grade',
  position: 'Text {{n}} of {{total}}',
  previous: 'Previous text',
  next: 'Next text',
  referred: 'Referred to the adjudicator.',
  confirm_one: 'Confirm {{count}} as “{{label}}”',
  confirm_other: 'Confirm {{count}} as “{{label}}”',
  goOn: 'Go on',
  gone: 'This question has nothing left to decide.',
  closed: 'You can no longer change your labels in this task.',
  verdict: 'Verdict:',
  nextDispute: 'Next dispute',
  hints: {
    grades: 'A grade’s key gives it to the framed row, and moves on.',
    marks: 'Press the letter of each nugget that is given, twice if only partly. Select its words first to keep them.',
  },
  notices: {
    repeat: 'That looked like a double press, so it gave no grade. Read this row, then press again.',
    unread: 'Too soon: nothing was confirmed. Read the answer and the nuggets, then confirm.',
    unseen: 'Some nuggets or lines were out of sight, so nothing was confirmed. Read on, then confirm.',
    ungraded: 'Give each row its grade first.',
  },
  help: {
    grade: 'Give the framed row the grade that shows this key, and move on.',
    mark: 'Beside nuggets: mark as given the one that shows this letter. Again: partly given. A third time: no mark. Words that you first select in the answer are kept with the mark.',
    confirm: 'Beside nuggets: label all those without a mark as absent. Then go on to the next text.',
    rows: 'Previous or next row.',
    texts: 'Previous or next text.',
    scroll: 'Scroll the text.',
    next: 'Next question. This one comes back if it is not finished.',
  },
  import: {
    title: 'Judgments from elsewhere',
    help: 'A table with the columns {{columns}}. Runs go by their names. Importing it again adds only what changed.',
    warning: 'Its judgments will count at once, and replace those that the same judges gave on the same items.',
    done_one: '{{count, number}} judgment imported.',
    done_other: '{{count, number}} judgments imported.',
  },
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    graded: typeof en;
  }
}
