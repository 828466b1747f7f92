export const en = {
  rules: {
    title: 'A model as second judge',
    help: 'One person labels each item. Where the model gave the same label, that is the verdict. A second person gets the other items, and a random tenth as an audit. If you turn it off, the verdicts that rest on the model go back to the judges.',
    noModel: 'Once a model has labelled the items, it can stand in for the second judge.',
    save: 'Save',
  },
  audit: {
    title: 'Second judge: {{model}}',
    verdicts: 'Verdicts from one person and the model',
    noVerdict:
      'None yet. Items that the model has not labelled go to two people: if its labels are missing, add them on the Models page.',
    rate: 'A second person would have disagreed',
    interval: '{{rate}} of the time (95% interval: {{low}} to {{high}})',
    basis_one:
      'They did on {{differing, number}} of {{count, number}} audited item where the first judge and the model agreed.',
    basis_other:
      'They did on {{differing, number}} of {{count, number}} audited items where the first judge and the model agreed.',
    none: 'Not known yet: no audited item has its second label.',
    estimate: 'The labels and the time still needed are estimates, from how often the model has agreed so far.',
    noRandomSample:
      'A model is the second judge, so the items that two people labelled are no random sample: many are those on which it disagreed. These figures are likely to be lower than on all the items. The audit above is a random sample.',
  },
  look: {
    tab: 'Second look',
    help: 'A model contradicts some of these verdicts, and agrees with the others. Confirm or overrule each one. You then see what the model said.',
    more: 'These are {{shown, number}} of {{total, number}}. Reload the page for the next ones.',
    none: 'The model contradicts no verdict',
    done: 'Every verdict has had its second look',
    said: '{{model}} said:',
    same: 'That is the label of the judges’ verdict.',
    other: 'That differs from the judges’ verdict.',
    noReason: 'It gave no reason.',
  },
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    second: typeof en;
  }
}
