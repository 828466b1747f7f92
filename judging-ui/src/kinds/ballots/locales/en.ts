export const en = {
  prompt: 'Prompt',
  position: 'Ballot {{n}} of {{total}}',
  openBallot: 'Ballot {{n}}, to do',
  doneBallot: 'Ballot {{n}}, done',
  gone: 'This question has no ballot left to decide.',
  verdict: 'Verdict:',
  decide: 'Save my decision',
  check: 'Check my choices',
  save: 'Save and go on',
  change: 'Save my change',
  leave: 'Leave it',
  next: 'Next ballot',
  keys: 'Number keys answer the marked question. N and P go to the next and the previous one.',
  incomplete: 'Answer the marked question first.',
  closed: 'You can no longer vote in this task.',
  unsavedChange: 'These choices are not saved: your earlier vote is the one that counts.',
  showSaved: 'Go back to my saved vote',
  discard: 'Drop my change',
} as const;

declare module '../../../base/i18n/translations' {
  interface Namespaces {
    ballots: typeof en;
  }
}
