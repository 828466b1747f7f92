import { expect, test } from '@jest/globals';
import { PASSWORD } from '../support/campaign.js';
import { Client, ok } from '../support/client.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useServerWithMail } from '../support/smtp.js';

const { server, smtp } = useServerWithMail();

test('teams are told of a publication and its appeal window, and the appellant alone of a reply', async () => {
  const { campaign, ours, ourRun, adjudicator, publish, preliminary } = await judgedCampaign(server);
  for (const [team, login] of Object.entries({ Lutèce: 'ours@example.org', Massalia: 'theirs@example.org' })) {
    const { token } = await campaign.invitation('participant', team);
    await ok(
      new Client(server.url).post('/api/invitations/accept', {
        token,
        account: { login, name: team, password: PASSWORD },
      }),
    );
  }
  // A second mail for the repeat would be taken below, in place of the reply's.
  await Promise.all([1, 2].map(() => preliminary({ appealsUntil: '2099-03-04T10:00:00Z' })));
  for (const to of ['ours@example.org', 'theirs@example.org']) {
    expect((await smtp.take(to)).subject).toMatch(/appeals are open until 2099-03-04 10:00/);
  }
  const { id } = await ok(
    ours.post(`${campaign.task}/appeals`, { run: ourRun.id, question: 'Q1', rank: 1, reasons: 'See D1.' }),
  );
  await ok(
    adjudicator.post(`${campaign.task}/adjudication/appeals/${id}/decision`, {
      outcome: 'upheld',
      reply: 'It stands.',
    }),
  );
  expect((await smtp.take('ours@example.org')).text).toContain(`/c/${campaign.id}/t/main/appeals`);
  await ok(publish({ despiteOpenAppeals: true }));
  expect((await smtp.take('theirs@example.org')).subject).toContain('final results');
});
