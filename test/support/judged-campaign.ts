import { inSeconds, LOIRE, run, SEINE, TestCampaign } from './campaign.js';
import { ok } from './client.js';
import type { TestServer } from './server.js';

const listed = (rank: number, answer: string) => ['Q2', rank, 'D2', answer, 'The Benelux joins'];

/**
 * Three questions count for the MRR. The judges wrongly refuse "Loire" and "Holland", and accept "a poet".
 * Lutèce then has an MRR of 0, and Massalia of 1/3.
 */
export async function judgedCampaign(server: TestServer, options: object = {}) {
  const campaign = await TestCampaign.create(server, { task: { units: ['answer'] }, ...options });
  const ours = await campaign.join('participant', 'Lutèce');
  const theirs = await campaign.join('participant', 'Massalia');
  const content = run(LOIRE, listed(1, 'Netherlands'), listed(2, 'Holland'), ['Q4', 1, 'NIL', '', '']);
  const ourRun = await campaign.submit(ours, 'zebra.tsv', content);
  const poet = ['Q4', 1, 'D3', 'a poet', 'He wrote Les Misérables'];
  const theirRun = await campaign.submit(theirs, 'aardvark.tsv', run(SEINE, LOIRE.with(1, 2), poet));
  await campaign.close();
  for (const judge of [await campaign.join('judge'), await campaign.join('judge')]) {
    await campaign.judgeAll(judge, ({ answer }) => (/Seine|Loire|Holland/.test(answer) ? 'incorrect' : 'correct'));
  }
  const adjudicator = await campaign.join('adjudicator');
  const publish = (body = {}) => server.admin.post(`${campaign.path}/publications`, body);
  const preliminary = (body = {}) => ok(publish({ stage: 'preliminary', appealsUntil: inSeconds(3600), ...body }));
  return { campaign, ours, theirs, ourRun, theirRun, adjudicator, publish, preliminary };
}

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
