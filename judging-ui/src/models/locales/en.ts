export const en = {
  page: {
    link: 'Models and sampling: ways to save judging time',
    back: '← Judging',
    help: 'A model’s labels are kept apart from people’s. Judges never see them, and they move no score unless you choose so on this page.',
  },
  list: {
    title: 'Models’ labels',
    none: 'No model has labelled an item of this task.',
    import:
      'Import labels that a model made elsewhere, as a table of judgments ({{columns}}). Write “model” under role, and the model’s name under judge.',
    replaces: 'Where a model of the same name has already labelled an item, the file’s label takes its place.',
    imported_one: '{{count, number}} label is new or changed ({{models}}).',
    imported_other: '{{count, number}} labels are new or changed ({{models}}).',
    model: 'Model',
    prompt: 'Version of the prompt',
    labels: 'Labels',
    updated: 'Last change',
    actions: 'Actions',
    inUse: 'In use',
    download: 'Download',
    downloadOf: 'Download the labels of {{name}}',
    remove: 'Remove',
    removeOf: 'Remove the labels of {{name}}',
    removal_one: 'Its label will be deleted for good. People’s labels and the scores stay as they are.',
    removal_other:
      'Its {{count, number}} labels will be deleted for good. People’s labels and the scores stay as they are.',
    settledOnly:
      'You also judge or adjudicate in this task. Until the judging ends, your downloads leave out models’ labels on the items that you could still decide.',
  },
  report: {
    title: 'Report card',
    nothing: 'It appears once people have settled items that a model has labelled.',
  },
  agreement: {
    title: 'Agreement with the verdicts',
    help: 'Kappa is 1 for full agreement, and 0 for what chance would give. Compare a model with the judges’ agreement with each other: their agreement with the verdicts is higher, since they made them.',
    inUse: 'The rules use {{models}}. Where a verdict rests on its label, that flatters these figures.',
    who: 'Who',
    judges: 'The judges, with each other',
    scale: 'Scale',
    items: 'Items',
    same: 'Same label',
    kappa: 'Kappa',
    ofJudges: 'A judge, on the same items',
  },
  matrix: {
    title: 'Where they differ',
    help: 'Choose a count to read its items, with the model’s reasons. Only settled items are counted or shown.',
    corner: 'Verdict ↓ {{model}} →',
    cell: 'Verdict: {{verdict}} · {{model}}: {{label}}',
    total_one: '{{count, number}} item',
    total_other: '{{count, number}} items',
    withheld_one: 'One item of this page is hidden, since you may be asked to take a second look at it.',
    withheld_other:
      '{{count, number}} items of this page are hidden, since you may be asked to take a second look at them.',
    reason: 'The model’s reason',
    noReason: 'The model gave no reason.',
  },
  scores: {
    title: 'Scores under people and under a model',
    help: 'Over the questions that both have judged. A range means that some labels are missing; gaps and tau use its lower end. Tau is 1 for the same order of runs, and 0 for unrelated orders.',
    measure: 'Measure',
    people: 'People',
    showRuns: 'Each run’s score: it shows the ranking, so end the sample’s judging first',
    summary_one: '{{model}}: off by {{error}} on average, Kendall’s tau {{tau}}, on {{count, number}} question.',
    summary_other: '{{model}}: off by {{error}} on average, Kendall’s tau {{tau}}, on {{count, number}} questions.',
  },
  leans: {
    title: 'Does a model take sides?',
    help: 'A run’s gain is its score under the model, less its score under people. Gains are compared between runs on the same question, each with its 95% interval.',
    length: {
      favoured: 'It favours long answers: {{mean}} against shorter ones ({{low}} to {{high}}).',
      penalised: 'It is harder on long answers: {{mean}} against shorter ones ({{low}} to {{high}}).',
      unclear: 'No clear effect of length: long answers get {{mean}} against shorter ones ({{low}} to {{high}}).',
      unknown: 'Length: it takes 30 judged questions with answers of different lengths to tell.',
    },
    team: {
      favoured: 'It favours {{team}}: {{mean}} against the other teams ({{low}} to {{high}}).',
      penalised: 'It is harder on {{team}}: {{mean}} against the other teams ({{low}} to {{high}}).',
      unclear: 'No team gains or loses more than chance would explain.',
      unknown: 'Teams: it takes two teams and 30 judged questions to tell.',
    },
    everyTeam: 'Every team',
    name: 'Team',
    gain: 'Gain against the others',
    interval: '95% interval',
    range: '{{low}} to {{high}}',
    questions: 'Questions',
  },
} as const;

declare module '../../base/i18n/translations' {
  interface Namespaces {
    models: typeof en;
  }
}
