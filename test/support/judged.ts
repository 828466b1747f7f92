import { TestCampaign } from './campaign.js';
import type { TestServer } from './server.js';

/** A closed task with one run a team and three judges. It is judged for answers only, unless `task` says otherwise. */
export async function judged(
  server: TestServer,
  runs: Record<string, string>,
  task: object = { units: ['answer'] },
  more = {},
) {
  const files = Object.fromEntries(Object.entries(runs).map(([team, content]) => [`${team}-run.tsv`, content]));
  const entries = Object.keys(runs).map((team) => ({ team, file: `${team}-run.tsv` }));
  const campaign = await TestCampaign.create(server, {
    task: { ...task, runs: entries },
    files: { ...files, ...more },
  });
  await campaign.close();
  return { campaign, judges: await Promise.all([1, 2, 3].map(() => campaign.join('judge'))) };
}

/** The same response, at rank 2. */
export const second = (response: (string | number)[]) => response.with(1, 2);
