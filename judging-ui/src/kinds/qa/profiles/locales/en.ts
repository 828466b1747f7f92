export const en = {
  trec: 'Files for trec_eval',
  funnel: {
    awaiting_one: '{{count, number}} question is left out until its verdicts are in',
    awaiting_other: '{{count, number}} questions are left out until their verdicts are in',
    title: 'Where this run loses',
    document: 'A supporting document was retrieved',
    passage: 'A correct passage was given',
    answer: 'A correct answer was extracted',
    first: 'It was ranked first',
    lost_one: '{{count, number}} question lost here',
    lost_other: '{{count, number}} questions lost here',
    help: 'Lists and questions without an answer are left out.',
    ranked: 'The documents retrieved are those of the attached ranking, and those that the run cites.',
    cited:
      'Only the documents that the run cites count as retrieved. To tell retrieval from passage selection, attach the system’s ranking of documents in the task’s Runs tab.',
  },
  charts: {
    first: 'Rank of the first correct response ({{unit}})',
    never: 'none',
    labels: 'Verdicts ({{unit}})',
    unjudged: 'no verdict',
    ofQuestions: 'Share of the questions, lists excepted',
    ofResponses: 'Share of the responses',
    undecided: 'awaits verdicts',
  },
} as const;

declare module '../../../../base/i18n/translations' {
  interface Namespaces {
    profiles: typeof en;
  }
}
