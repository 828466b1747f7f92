export const en = {
  criterion: 'Criterion {{place, number}}',
  add: 'Add a criterion',
  up: 'Move criterion {{place, number}} up',
  down: 'Move criterion {{place, number}} down',
  remove: 'Remove criterion {{place, number}}',
  name: 'Name',
  nameHelp: 'A word or two for the results, such as accuracy.',
  question: 'Question for the judges',
  questionHelp: 'Without one, they read the name.',
  tolerance: 'Tolerance, in steps',
  toleranceHelp: 'Judges who are this close get their mean. Further apart, an adjudicator decides.',
  options: 'Options',
  optionsHelp: 'A higher number is better. Judges see them by rising number.',
  optionNumber: 'Number of option {{place, number}}',
  optionName: 'Name of option {{place, number}}',
  noName: 'Name (optional)',
  addOption: 'Add an option',
  removeOption: 'Remove option {{place, number}}',
  presets: { title: 'Usual scales', five: '1 to 5', likert: 'Likert', yesNo: 'Yes or no', ten: '0 to 10' },
  words: {
    stronglyDisagree: 'Strongly disagree',
    disagree: 'Disagree',
    neither: 'Neither',
    agree: 'Agree',
    stronglyAgree: 'Strongly agree',
    no: 'No',
    yes: 'Yes',
  },
  give: 'Give {{what}}.',
  mendFirst: 'Correct the marked criteria first.',
  unequalScales:
    'These scales differ, so a wider one weighs more in the rating. For equal weights, rank the runs by “Rating, 0 to 1”, at the top of this form.',
  asks: '{{name}}, “{{question}}”',
  summary: '{{name}} ({{scale}}; tolerance {{tolerance}})',
  preview: {
    title: 'What a judge sees',
    help: 'You can try it. Nothing is saved.',
    question: 'Why does ice float?',
    answer:
      'As water freezes, its molecules settle into an open lattice that takes up more room. Ice is therefore less dense than liquid water, and floats on it.',
  },
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    rating: typeof en;
  }
}
