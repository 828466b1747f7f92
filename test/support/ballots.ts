import { randomUUID } from 'node:crypto';
import { expect } from '@jest/globals';
import type { TestCampaign } from './campaign.js';
import { type Client, ok } from './client.js';

export function vote(campaign: TestCampaign, voter: Client, ballot, answers, more = {}, route = 'judging') {
  const labels = [{ id: randomUUID(), item: ballot.id, answers, ...more }];
  return voter.post(`${campaign.task}/${route}/labels`, { labels });
}

/** One choice for each field that takes exactly one. */
export const answersTo = (ballot, choose: (ballot, field) => string) =>
  ballot.fields
    .filter(({ multiple }) => !multiple)
    .map((field) => ({ field: field.key, choices: [choose(ballot, field)] }));

/** Fills in every ballot with each field's first option, or as `choose` says. Returns the ballots. */
export async function voteOnAll(
  campaign: TestCampaign,
  judge: Client,
  choose = (_ballot, field) => field.options[0].value,
) {
  const seen = [];
  for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
    for (const ballot of sheet.items.filter(({ mine }) => !mine)) {
      const { saved } = await ok(vote(campaign, judge, ballot, answersTo(ballot, choose)));
      expect(saved).toMatchObject([{ counted: true }]);
      seen.push(ballot);
    }
  }
  return seen;
}
