import { randomUUID } from 'node:crypto';
import { beforeEach, describe, expect, test } from '@jest/globals';
import { inSeconds, LOIRE, PASSWORD, run, TestCampaign } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();
let campaign: TestCampaign;
beforeEach(async () => {
  campaign = await TestCampaign.create(server);
});

const outcome = ({ status, body }) => [status, body?.code];
const people = () => ok(server.admin.get(`${campaign.path}/people`));
const invite = (body: object, by = server.admin) => by.post(`${campaign.path}/invitations`, body);
const inviteTeammate = (by: Client, body: object) => by.post(`${campaign.path}/team/invitations`, body);
const inviteList = (body: object) => server.admin.post(`${campaign.path}/invitations/list`, body);
const remove = (member: Client) => ok(server.admin.delete(`${campaign.path}/people/${member.user.id}`));
const tokenOf = ({ link }) => link.split('#')[1];
const accept = (client: Client, invitation) => client.post('/api/invitations/accept', { token: tokenOf(invitation) });
const newAddress = () => `r&d-${randomUUID()}@example.org`;

async function works(invitation) {
  const { status } = await new Client(server.url).post('/api/invitations/preview', { token: tokenOf(invitation) });
  return status === 200;
}

/** With a name and a login that are not those of the invitation. */
async function joinBy(invitation) {
  const client = new Client(server.url);
  const account = { login: randomUUID(), name: 'chosen name', password: PASSWORD };
  await ok(client.post('/api/invitations/accept', { token: tokenOf(invitation), account }));
  return client;
}

describe('inviting twice', () => {
  test('a repeated request gets the same link, from an organizer, a teammate or a list', async () => {
    const leader = await campaign.join('participant', 'red');
    const requests = [
      () => invite({ name: 'judge-1', role: 'judge' }),
      () => inviteTeammate(leader, { name: 'teammate', email: 'teammate@example.org' }),
      () => inviteList({ list: 'judge-2\njudge-3@example.org', role: 'judge' }),
    ];
    for (const request of requests) {
      const replies = await Promise.all([ok(request()), ok(request()), ok(request())]);
      replies.push(await ok(request()));
      const links = replies.map((reply) => [reply].flat().map(({ link }) => link));
      expect(links).toEqual(Array(4).fill(links[0]));
      expect(await works({ link: links[0][0] })).toBe(true);
    }
    expect((await people()).invitations).toHaveLength(4);
  });

  test('later, or by another organizer, it asks first, and then replaces the link', async () => {
    const judge = { name: 'judge-1', role: 'judge' };
    const first = await ok(invite(judge));
    expect(outcome(await invite(judge, await campaign.join('organizer')))).toEqual([409, 'needs-confirmation']);
    await server.sql(`UPDATE invitations SET expires_at = expires_at - interval '1 hour' WHERE id = $1`, [first.id]);
    expect((await invite(judge)).body.consequences[0]).toContain('already has an open invitation');
    expect(await works(first)).toBe(true);
    const second = await ok(invite({ ...judge, confirm: true }));
    expect([await works(first), await works(second)]).toEqual([false, true]);
  });

  test('a member’s address asks first, and a member’s name warns', async () => {
    const judge = { name: 'judge-1', email: newAddress(), role: 'judge' };
    await joinBy(await ok(invite(judge)));
    expect((await invite({ ...judge, name: 'other' })).body.consequences[0]).toContain('already a member (judge)');
    expect((await people()).invitations).toEqual([]);
    const warned = { warnings: [expect.stringContaining('already a member')] };
    expect(await ok(invite({ name: 'Judge-1', role: 'judge' }))).toMatchObject(warned);
    expect(await ok(invite({ ...judge, role: 'adjudicator' }))).toMatchObject(warned);
  });

  test('a longer list leaves out those who are already there, whose links still work', async () => {
    const member = newAddress();
    await joinBy(await ok(invite({ name: 'member', email: member, role: 'judge' })));
    const waiting = await ok(invite({ name: 'waiting', email: 'waiting@example.org', role: 'judge' }));
    const body = { list: `${member}\nwaiting@example.org\nnew@example.org`, role: 'judge' };
    expect(await ok(server.admin.post(`${campaign.path}/invitations/list/preview`, body))).toMatchObject({
      people: [{ leftOut: true }, { leftOut: true }, { leftOut: false }],
      problems: [
        { line: 1, code: 'already-member' },
        { line: 2, code: 'already-invited' },
      ],
    });
    expect(outcome(await inviteList(body))).toEqual([409, 'needs-confirmation']);
    expect(await ok(inviteList({ ...body, confirm: true }))).toMatchObject([{ email: 'new@example.org' }]);
    expect(await works(waiting)).toBe(true);
  });

  test('a team neither learns of another team’s people nor ends their links', async () => {
    const leader = await campaign.join('participant', 'red');
    const email = newAddress();
    const rival = await ok(invite({ name: 'rival', email, role: 'participant', team: 'blue' }));
    expect(await ok(inviteTeammate(leader, { name: 'rival', email }))).toMatchObject({ warnings: [] });
    expect(await works(rival)).toBe(true);
  });
});

describe('a removed member', () => {
  test('loses the links that bear their name or address, and their account cannot use another old one', async () => {
    const email = newAddress();
    const judge = await joinBy(await ok(invite({ name: 'judge-1', email, role: 'judge' })));
    const byName = await ok(invite({ name: 'judge-1', role: 'judge' }));
    const byAddress = await ok(invite({ name: 'other', email, role: 'organizer' }));
    const someoneElses = await ok(invite({ name: 'judge-2', role: 'judge' }));
    await remove(judge);
    expect([await works(byName), await works(byAddress)]).toEqual([false, false]);
    expect(outcome(await accept(judge, someoneElses))).toEqual([409, 'removed-member']);
    expect(await works(someoneElses)).toBe(true);
    await ok(accept(judge, await ok(invite({ name: 'judge-1', email, role: 'judge' }))));
  });

  test('who came by registration loses the link that was sent to their login', async () => {
    const account = { login: newAddress(), name: 'applicant', password: PASSWORD };
    const spare = await ok(invite({ name: 'invitee', email: account.login, role: 'participant', team: 'red' }));
    const route = `${campaign.path}/registration`;
    await ok(server.admin.put(route, { open: true }));
    const applicant = new Client(server.url);
    await ok(applicant.post(`/api/registrations/${campaign.id}`, { team: 'red', account }));
    const [{ id }] = (await ok(server.admin.get(route))).requests;
    await ok(server.admin.post(`${route}/requests/${id}/approve`, { confirm: true }));
    await remove(applicant);
    expect(await works(spare)).toBe(false);
  });

  test('is not brought back by a teammate if an organizer removed them', async () => {
    const leader = await campaign.join('participant', 'red');
    const member = await campaign.join('participant', 'red');
    const spare = await ok(inviteTeammate(leader, { name: member.user.name }));
    await remove(member);
    expect(await works(spare)).toBe(false);
    const fresh = await ok(inviteTeammate(leader, { name: member.user.name }));
    expect(outcome(await accept(member, fresh))).toEqual([409, 'removed-member']);
  });

  test('by their team loses that team’s links alone, and the team can invite them again', async () => {
    const leader = await campaign.join('participant', 'red');
    const member = await campaign.join('participant', 'red');
    const { name } = member.user;
    const spare = await ok(inviteTeammate(leader, { name }));
    const asJudge = await ok(invite({ name, role: 'judge' }));
    await ok(leader.delete(`${campaign.path}/team/members/${member.user.id}`));
    expect(await works(spare)).toBe(false);
    await ok(accept(member, await ok(inviteTeammate(leader, { name }))));
    await ok(accept(member, asJudge));
  });

  test('a role that is taken away does not come back by a spare link', async () => {
    const member = await campaign.join('organizer');
    const spare = await ok(invite({ name: member.user.name, role: 'organizer' }));
    await ok(server.admin.patch(`${campaign.path}/people/${member.user.id}`, { roles: ['judge'] }));
    expect(await works(spare)).toBe(false);
  });
});

test('a list names a specialist', async () => {
  const links = await ok(inviteList({ list: 'judge-1,,specialist judge\njudge-2', role: 'judge' }));
  const ids = [(await joinBy(links[0])).user.id, (await joinBy(links[1])).user.id];
  const { members } = await people();
  expect(ids.map((id) => members.find((member) => member.id === id).specialist)).toEqual([true, false]);
  expect(outcome(await invite({ name: 'x', role: 'organizer', specialist: true }))).toEqual([
    400,
    'specialist-unexpected',
  ]);
});

test('a team that nearly has the name of another is flagged', async () => {
  await campaign.invitation('participant', 'Lutèce');
  const teams = ['lutece', 'LUTÈCE', 'Armorique 1', 'armorique-1'];
  const list = teams.map((team, n) => `member-${n}@example.org,participant,${team}`).join('\n');
  expect(
    await ok(server.admin.post(`${campaign.path}/invitations/list/preview`, { list, role: 'judge' })),
  ).toMatchObject({
    people: [{ newTeam: true }, { newTeam: false }, { newTeam: true }, { newTeam: true }],
    problems: [
      { line: 1, code: 'similar-team', severity: 'warning', message: expect.stringContaining('Lutèce') },
      { line: 4, code: 'similar-team' },
    ],
  });
  const { warnings } = await ok(invite({ name: 'member', role: 'participant', team: 'lutece' }));
  expect(warnings).toEqual([expect.stringContaining('Lutèce')]);
});

test('a team is deleted only when it is empty', async () => {
  await campaign.apply({ task: { schedule: { questions: '2020-01-01 09:00', deadline: inSeconds(3600) } } });
  async function deleteTeam(name: string) {
    const teams = await ok(server.admin.get(`${campaign.path}/teams`));
    const { status, body } = await server.admin.delete(
      `${campaign.path}/teams/${teams.find((team) => team.name === name).id}`,
    );
    return body?.message ?? status;
  }
  const entrant = await campaign.join('participant', 'red');
  await campaign.submit(entrant, 'red.tsv', run(LOIRE));
  await remove(entrant);
  expect(await deleteTeam('red')).toContain('runs');

  const member = await campaign.join('participant', 'typo');
  expect(await ok(server.admin.get(`${campaign.path}/teams`))).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'red', hasRuns: true }),
      expect.objectContaining({ name: 'typo', hasRuns: false }),
    ]),
  );
  const { id } = await ok(invite({ name: 'spare', role: 'participant', team: 'typo' }));
  await ok(
    server.admin.post(`${campaign.task}/extensions`, { team: 'typo', deadline: inSeconds(7200), reason: 'outage' }),
  );
  expect(await deleteTeam('typo')).toContain('members');
  await remove(member);
  expect(await deleteTeam('typo')).toContain('open invitations');
  await ok(server.admin.delete(`${campaign.path}/invitations/${id}`));
  expect(await deleteTeam('typo')).toContain('extension');
  await ok(server.admin.delete(`${campaign.task}/extensions?team=typo`));
  expect(await deleteTeam('typo')).toBe(204);
  expect((await people()).teams).toEqual(['red']);
});

test('the acceptance of a licence stays when its team is deleted', async () => {
  await ok(server.admin.patch(campaign.task, { licence: 'Research only.' }));
  const member = await campaign.join('participant', 'red');
  const { sha256 } = await ok(member.get(`${campaign.task}/licence`));
  await ok(member.post(`${campaign.task}/licence/acceptances`, { sha256 }));
  await remove(member);
  const [team] = await ok(server.admin.get(`${campaign.path}/teams`));
  await ok(server.admin.delete(`${campaign.path}/teams/${team.id}`));
  const acceptances = await ok(server.admin.get(`${campaign.task}/licence/acceptances`));
  expect(acceptances).toMatchObject([{ login: member.user.login, team: null, sha256 }]);
});
