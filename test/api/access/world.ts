import { LOIRE, run, SEINE, TestCampaign } from '../../support/campaign.js';
import { Client, ok } from '../../support/client.js';
import type { TestServer } from '../../support/server.js';

export const ACTORS = [
  'visitor',
  'outsider',
  'participant',
  'rival',
  'judge',
  'otherJudge',
  'adjudicator',
  'organizer',
  'admin',
] as const;
export type Actor = (typeof ACTORS)[number];

export const EVERYONE: readonly Actor[] = ACTORS;
export const SIGNED_IN = ACTORS.filter((actor) => actor !== 'visitor');
/** The outsider organizes another campaign. */
export const MEMBERS = SIGNED_IN.filter((actor) => actor !== 'outsider');
export const ORGANIZERS: readonly Actor[] = ['organizer', 'admin'];
export const TEAMS: readonly Actor[] = ['participant', 'rival'];
export const JUDGES: readonly Actor[] = ['judge', 'otherJudge'];

export interface Call {
  /** Values for the path's parameters. By default the world's campaign, and its closed task. */
  params?: Record<string, string>;
  query?: string;
  body?: unknown;
  /** Calls in the actor's place, when the call would spoil their login. */
  as?: Client;
}

export interface Row {
  route: string;
  /** Who gets a success. A visitor otherwise gets 401, the outsider 404 on a campaign's routes, and the others 403. */
  allow: readonly Actor[];
  /** Who holds the right role, but must not learn that this one thing exists. */
  hide?: readonly Actor[];
  /** What those allowed get, where it is not a success. */
  status?: number;
  /** Runs before each call, so that a call can use up what it is given. */
  call?: (world: World, actor: Actor) => Call | Promise<Call>;
}

export type World = Awaited<ReturnType<typeof buildWorld>>;

/** A campaign with a task `main`, judged and published, and a task `open` that takes uploads. */
export async function buildWorld(server: TestServer) {
  const schedule = { questions: '2020-01-01 09:00' };
  const moreTasks = [{ id: 'open', corpus: 'corpus.jsonl', questions: 'questions.tsv', schedule, runs_per_team: 50 }];
  const campaign = await TestCampaign.create(server, { moreTasks });
  const elsewhere = await TestCampaign.create(server);
  const clients: Record<Actor, Client> = {
    visitor: new Client(server.url),
    outsider: await elsewhere.join('organizer'),
    participant: await campaign.join('participant', 'ours'),
    rival: await campaign.join('participant', 'theirs'),
    judge: await campaign.join('judge'),
    otherJudge: await campaign.join('judge'),
    adjudicator: await campaign.join('adjudicator'),
    organizer: await campaign.join('organizer'),
    admin: server.admin,
  };
  const ourRun = await campaign.submit(clients.participant, 'ours.tsv', run(LOIRE));
  await campaign.submit(clients.rival, 'theirs.tsv', run(SEINE));
  await campaign.close();
  const [item] = await campaign.judgeAll(clients.judge, () => 'correct');
  await campaign.judgeAll(clients.otherJudge, () => 'correct');
  await ok(server.admin.post(`${campaign.path}/publications`, {}));
  return {
    server,
    campaign,
    elsewhere,
    openTask: new TestCampaign(server, campaign.id, 'open'),
    clients,
    ourRun,
    item,
  };
}
