export const en = {
  tab: 'Nuggets',
  question: 'Question',
  vital: 'Vital',
  okay: 'Okay',
  nextWithout: 'Next question without nuggets',
  action: {
    review: 'Review the nuggets',
    write_one: 'Write nuggets: {{count, number}} question left',
    write_other: 'Write nuggets: {{count, number}} questions left',
  },
  list: {
    title: 'Nuggets by question',
    help: 'A nugget is one fact that a good answer holds. It is vital if an answer must have it, and okay if it is only worth having. Judges look for each nugget in each answer. Nuggets are part of the key.',
    vital: 'Vital',
    none: 'None',
    empty: 'The task has no question yet.',
  },
  findings: {
    title: 'Nuggets that no run found',
    all: 'Show all the nuggets',
    summary: 'Nuggets that no run gives in full: {{unfound, number}} of {{total, number}}.',
    undecided_one: '{{count, number}} more may join them: it still lacks verdicts.',
    undecided_other: '{{count, number}} more may join them: they still lack verdicts.',
    table: 'Runs that give each nugget',
    nugget: 'Nugget',
    importance: 'Importance',
    full: 'Given',
    partial: 'Partly',
    pending: 'No verdict',
    help: 'The figures count runs, out of {{runs, number}}. Only organizers see them.',
  },
  table: {
    title: 'The table of nuggets',
    download: 'Download the table',
    help: 'A table with the columns question, nugget (its id) and text, and perhaps importance (vital or okay) and weight. Files of nuggetizer and TREC QA are read as they are. It replaces the nuggets of the questions that it names.',
    done_one: 'The nuggets of {{count, number}} question changed.',
    done_other: 'The nuggets of {{count, number}} questions changed.',
  },
  reading: {
    answers: 'Answers',
    answer: 'Answer {{number}} of {{total}}',
    start: 'Start a nugget from: {{text}}',
    fromSelection: 'Make the selection a nugget (Enter)',
    open: 'Read {{id}}',
    document: 'Document {{id}}',
    close: 'Close the document',
    absent: 'Palmares does not have this document’s text.',
    copy: 'As a run gave it. Nothing proves that the copy is faithful.',
    noAnswer: 'No run has answered this question',
    noAnswerHelp: 'You can write its nuggets now, and complete them when answers come.',
  },
  editor: {
    all: 'All the questions',
    title: 'Nuggets: {{total}} (vital: {{vital}})',
    noNugget:
      'Select words in an answer or a document and press Enter, or use the + before a sentence. Keep one fact in each nugget.',
    add: 'Add a nugget',
    merge: 'Merge those ticked',
    undo: 'Undo',
    save: 'Save',
    saveAndNext: 'Save and go to the next',
    unsaved: 'Not saved yet',
    saved: 'Saved',
    setAside_one: 'Saving will set {{count, number}} label aside.',
    setAside_other: 'Saving will set {{count, number}} labels aside.',
    noVital: 'With no vital nugget, every run scores 0 on this question in the vital measures.',
  },
  row: {
    text: 'Nugget {{number}}',
    tick: 'Tick nugget {{number}} for merging',
    importance: '{{importance}}: change the importance of nugget {{number}}',
    up: 'Move nugget {{number}} up',
    down: 'Move nugget {{number}} down',
    delete: 'Delete nugget {{number}}',
    weight: 'Weight {{weight, number}}',
    labels_one: '{{count, number}} label',
    labels_other: '{{count, number}} labels',
    setAside_one: 'Rewording sets {{count, number}} label aside',
    setAside_other: 'Rewording sets {{count, number}} labels aside',
  },
  conflict: {
    title: 'Nothing was saved: someone else changed the same nuggets',
    theirs: 'Theirs: {{text}}',
    mine: 'Yours: {{text}}',
    deleted: 'deleted',
    order: 'You each put the nuggets in another order.',
    help: 'Choose, then save again. All the other changes, theirs and yours, are kept.',
    keepTheirs: 'Keep theirs',
    keepMine: 'Keep mine',
  },
  keys: {
    title: 'Keyboard',
    start: {
      key: 'Enter',
      does: 'In the answers: starts a nugget from the selection, or from the sentence',
    },
    add: {
      key: 'Enter',
      does: 'In a nugget: adds one below',
    },
    step: {
      key: '↑ ↓',
      does: 'Goes to another sentence, or another nugget',
    },
    importance: {
      key: 'Alt+V',
      does: 'Vital or okay',
    },
    move: {
      key: 'Alt+↑ ↓',
      does: 'Moves the nugget',
    },
    merge: {
      key: 'Alt+M',
      does: 'Merges it with the one above',
    },
    delete: {
      key: 'Alt+X',
      does: 'Deletes it',
    },
    leave: {
      key: 'Esc',
      does: 'Goes back to the answers',
    },
    save: {
      key: 'Ctrl+S',
      does: 'Saves',
    },
    next: {
      key: 'Ctrl+Enter',
      does: 'Saves, and goes to the next question without nuggets',
    },
  },
} as const;

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    nuggets: typeof en;
  }
}
