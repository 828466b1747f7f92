import { expect, test } from '@jest/globals';
import { ok } from '../support/client.js';
import { useServer } from '../support/server.js';

/**
 * Version 0.1.0 wrote this backup. Each member has an account whose name is not the one on their invitation.
 * - judge-1 was removed by an organizer, with one spare link by name and one by address, then invited as an adjudicator.
 * - judge-2 is a member, with a spare link. judge-3 has not joined.
 * - member-2 was removed by a teammate, with a spare link to the team and an invitation as an adjudicator.
 */
const BACKUP = 'test/compatibility/data/spare-links.jsonl.gz';
const server = useServer({ backup: BACKUP });

test('the spare links that version 0.1.0 stored bring nobody back', async () => {
  const { admin } = server;
  const people = () => ok(admin.get('/api/campaigns/spare/people'));
  const open = async () => (await people()).invitations.map(({ name, role }) => `${name} ${role}`);
  expect(await open()).toEqual(['judge-1 adjudicator', 'judge-2 judge', 'judge-3 judge', 'member-2 adjudicator']);

  const judge = (await people()).members.find(({ roles }) => roles.includes('judge'));
  await ok(admin.delete(`/api/campaigns/spare/people/${judge.id}`));
  expect(await open()).toEqual(['judge-1 adjudicator', 'judge-3 judge', 'member-2 adjudicator']);
});
