export const en = {
  title: 'Submit from a script',
  download: 'Starter script (Python)',
  intro:
    'The starter script gets the questions, calls your function, checks the run, submits it and prints the receipt. It needs Python 3.9 or later, and no package.',
  introOwnFormat:
    'The starter script checks your file, submits it and prints the receipt. It needs Python 3.9 or later, and no package.',
  write: 'Download it, and write your system in its function answer().',
  token: 'Make an API token, and keep it secret:',
  tokenLink: 'My account',
  check: 'Try it, and submit nothing',
  submit: 'Submit a run',
  yourToken: 'YOUR-TOKEN',
  showScript: 'Read the script',
  masked: {
    title: 'With a masked model: BERT, RoBERTa or T5',
    intro:
      'This variant needs no editing. It fills in each blank with the model’s likeliest names, of up to four tokens.',
    download: 'Script for masked models (Python)',
    run: 'Submit a run from a masked model',
  },
  showCurl: 'The same with curl',
  curlIntro: 'Set PALMARES_TOKEN as above, then run these steps in one terminal.',
  copyNamed: 'Copy: {{name}}',
};
