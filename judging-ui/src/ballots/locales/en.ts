export const en = {
  prompt: 'Prompt',
  progress: 'Saved: {{done}} · Left: {{left}}',
  mine: 'My votes',
  mineHelp: 'Latest first. Open one to read it again, or to change it.',
  noVote: 'You have not voted yet.',
  save: 'Save and go on',
  change: 'Save my change',
  skip: 'Skip',
  leave: 'Leave it',
  next: 'Next ballot',
  keys: 'Number keys answer the marked question. N and P go to the next and the previous one.',
  incomplete: 'Answer the marked question first.',
  closed: 'You can no longer vote in this task.',
  unsavedChange: 'These choices are not saved: your earlier vote is the one that counts.',
  showSaved: 'Go back to my saved vote',
  discard: 'Drop my change',
  notCounted: {
    'item-gone': 'Your vote is kept, but does not count: the ballot had gone to another judge.',
    'judging-ended':
      'The judging has ended. Your vote is kept, and will count if the organizers resume it and no other judge has the ballot.',
    'set-aside':
      'Your vote is kept, but does not count: the organizers set your votes aside, or reopened the question.',
  },
  shutOut:
    'Not saved: you are no longer a judge of this task, or the ballot has left it. The organizers can tell you more.',
  notSaved: 'Not saved yet. Your choices stay in this browser: try again.',
  lookAgain: 'Look again',
  back: 'Back to the task',
  states: {
    done: 'No ballot is left for you.',
    skipped: 'Only the ballots that you skipped are left.',
    held: 'Other judges hold what is left. Some of it may come back.',
    ended: 'The organizer has ended the judging.',
    removed: 'You are no longer a judge of this task. The votes that you saved are kept.',
    excluded: 'Your votes were set aside, and you get no more ballots.',
  },
} as const;
