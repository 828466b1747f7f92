export const en = {
  later: 'Leave for later',
  readOnly: 'Read only: your labels can no longer be changed. Q lists your questions.',
  target: 'Key {{keys}} also labels this item: {{label}}',
  hints: {
    known: 'holds a known answer',
    overlap: 'overlaps a correct passage',
    shared: 'also given with another answer',
  },
  notes: { comment: 'Comment', referred: 'referred to the adjudicator' },
  yesNo: {
    which: 'Which answer is right?',
    yes: 'Yes',
    no: 'No',
    support: 'Right answer: {{answer}}. Does the passage justify it (1) or not (4)?',
  },
  examples: {
    question: 'The examples answer “Where was Victor Hugo born?”',
    correct: '“Besançon”, from a document that says “Hugo was born in Besançon”.',
    incorrect: '“Paris”. Its passage is still correct if it says “born in Besançon, he died in Paris”.',
    inexact: '“Besançon in 1802, the son of a general”, from the same document.',
    unsupported: '“Besançon”, from a document on watchmaking that never speaks of his birth.',
  },
  items: 'Items',
  settled: 'Settled',
  noneKnown: 'No known answer.',
  nil: 'NIL: the corpus should hold no answer',
  units: { answer: 'answer', passage: 'passage' },
  open: { answer: 'answer?', passage: 'passage?' },
  meanings: {
    correct: 'Right, and justified by the document. A passage must hold and justify a right answer.',
    incorrect: 'Wrong, or a passage that justifies no right answer.',
    inexact: 'Right and justified, but with too much or too little. Not for passages.',
    unsupported: 'Right, but the document does not justify it. Not for passages.',
  },
  opinions: { label: 'Judges:', class: 'It needs a class. Judges:' },
  classes: {
    class: 'Class',
    which: 'Which class? One for each thing named.',
    new: 'New class',
    create: 'Create',
    cancel: 'Cancel',
    change: 'Change class',
    empty: 'no item yet',
    members_one: '{{count}} item',
    members_other: '{{count}} items',
    found_one: '{{count}} class',
    found_other: '{{count}} classes',
    expected_one: 'for {{count}} expected',
    expected_other: 'for {{count}} expected',
  },
  document: {
    title: 'Document',
    search: 'Search',
    questionWords: 'question',
    missing: 'This document is not in the corpus',
    passageMissing_one: 'The passage is not in this document',
    passageMissing_other: '{{count}} passages are not in this document',
  },
  alone: 'This item only',
  help: {
    move: 'Previous or next item. A label key then changes its label.',
    targets:
      'A label key also labels the items on the screen that bear its digit, and never one that has a label. For an exception, move to the item and label it first.',
    alone: 'X keeps the next label to the item under the cursor.',
    yesNo: 'On a yes/no question: the right answer is yes, or no. The opposite answers become incorrect.',
    search: 'Search the document, accents aside. Enter or ↓: next. Shift+Enter or ↑: previous. Esc: back to the items.',
    next: 'Next question. An unfinished one comes back later.',
    scroll: 'Scroll the document.',
    pickClass: 'On a list question, after the label: the proposed class, another one, or a new one to name.',
    changeClass: 'Change the class of an item. The passages of an answer follow it.',
  },
} as const;

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    screen: typeof en;
  }
}
