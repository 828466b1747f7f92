export const en = {
  pool: {
    title: 'Have a model label the items',
    help: 'The model reads what a judge reads, with the guidelines and the practice examples, and gives a label and a reason. It is asked only about the items that it has not labelled yet.',
    running: 'The model {{model}} is labelling the items',
    done: 'The model {{model}} has finished',
    stopped: 'The model {{model}} was stopped. Start it again to go on.',
    capped: 'The model {{model}} has reached its cap. Start it again to go on.',
    failed: 'The model {{model}} could not finish. Start it again to go on.',
  },
  board: {
    title: 'The leaderboard’s grader',
    help: 'Set a cap, since teams’ uploads decide what is spent. It holds until you start the grader again.',
    notStarted: 'No run is graded until you start {{model}}.',
    notOffered: 'The server’s operator has named no endpoint with the model {{model}}.',
    running: 'The model {{model}} is grading the runs',
    done: 'The model {{model}} is waiting for the next upload',
    stopped: 'The model {{model}} was stopped: new uploads are not graded',
    capped: 'The model {{model}} has reached its cap: new uploads are not graded',
    failed: 'The model {{model}} could not finish, and will try again at the next upload',
  },
  progress: 'Items done',
  labelled: 'Items labelled: {{labelled, number}}.',
  labelledOf: 'Items labelled: {{labelled, number}} of {{items, number}}.',
  unusable: 'Replies that gave no label: {{unusable, number}}.',
  cut: 'Replies that were cut: {{cut, number}}. Allow longer ones.',
  failed: 'Items without a reply: {{failed, number}}.',
  calls: 'Calls: {{calls, number}}.',
  callsOf: 'Calls: {{calls, number}} of {{maxCalls, number}}.',
  tokens: 'Tokens: {{tokens, number}}.',
  tokensOf: 'Tokens: {{tokens, number}} of {{maxTokens, number}}.',
  prompt: 'Prompt version: {{prompt}}.',
  stop: 'Stop',
  start: 'Estimate, then start',
  maxCalls: 'Most calls',
  maxTokens: 'Most tokens',
  noCap: 'No cap',
  thinks: 'Length of replies',
  replyTokens: 'Longest reply, in tokens',
  replyTokensHelp: 'A reply that is cut gives no label. A model that thinks aloud first needs a few thousand.',
  own: 'Use another endpoint, from your own machine',
  noEndpoint:
    'The server’s operator has named no model endpoint. You can still use any OpenAI-compatible one from your own machine.',
  command: 'Command',
} as const;

declare module '../../base/i18n/translations' {
  interface Namespaces {
    grading: typeof en;
  }
}
