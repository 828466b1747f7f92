import { ballotItems } from '../ballots/ballot-items.js';
import { type BallotQuestion, judgmentsOf } from '../ballots/ballot.js';
import type { BallotRules } from '../ballots/rules.js';
import { itemExplainer } from '../item-explainer.js';
import type { KindResults } from '../kind-results.js';

const PROVISIONAL = {
  en: 'Votes are still to come, and the scores so marked rest on those that are in.',
  fr: 'Des votes sont encore attendus, et les scores ainsi marqués reposent sur ceux qui sont arrivés.',
};

/** The results of a kind whose responses are scored whole. */
export function plainResults(rules?: BallotRules): KindResults {
  return {
    layout: () => ({ units: [], rightLabels: ['correct'], types: [], provisional: PROVISIONAL, reference: null }),
    show: ({ response, units: { answer } }) => ({
      text: response.answer,
      verdicts: answer ? [{ unit: 'answer', label: answer.label, repeats: false }] : [],
    }),
    verdictsOn: ({ response, units: { answer } }) =>
      answer ? [[`${response.answer} ${response.question}`, `${answer.label} `]] : [],
    // The votes come from the question's ballots, which every publication has stored.
    explainer({ question, ballots = [] }: BallotQuestion, _judgments, setup) {
      if (!rules) return () => [];
      return itemExplainer(ballotItems(rules), question, ballots.flatMap(judgmentsOf), setup, (vote, place) => ({
        says: rules.describe(vote, place, setup),
      })).ofRun;
    },
    itemColumns: () => [],
  };
}
