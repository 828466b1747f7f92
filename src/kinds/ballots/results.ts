import { itemExplainer } from '../item-explainer.js';
import type { KindResults } from '../kind-results.js';
import { plainResults } from '../plain/results.js';
import { ballotItems } from './ballot-items.js';
import type { Ballot, BallotJudgment, BallotQuestion } from './ballot.js';
import type { BallotRules } from './rules.js';

function judgmentsOf({ question, runs, votes, decision }: Ballot): BallotJudgment[] {
  const item = { question, runs };
  const byJudges = votes.map((vote): BallotJudgment => ({ ...vote, item, role: 'judge' }));
  return decision ? [...byJudges, { item, judge: null, role: 'adjudicator', answers: decision }] : byJudges;
}

export function ballotResults(rules: BallotRules): KindResults {
  const type = ballotItems(rules);
  return {
    ...plainResults(),
    // The votes come from the question's ballots, which every publication has stored.
    explainer: ({ question, ballots = [] }: BallotQuestion, _judgments, setup) =>
      itemExplainer(type, question, ballots.flatMap(judgmentsOf), setup, ({ answers }, place) => ({
        says: rules.describe({ judge: '', answers }, place, setup),
      })).ofRun,
  };
}
