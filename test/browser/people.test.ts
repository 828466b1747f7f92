import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { PASSWORD, TestCampaign } from '../support/campaign.js';
import { useServerWithMail } from '../support/smtp.js';

describeInBrowser('the people pages', () => {
  const { server, smtp } = useServerWithMail();
  const violations = [];
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(address, options = {}) {
    const context = await browser.newContext({
      baseURL: server.url,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    await page.goto(address);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const fill = (page, label, value) => page.getByLabel(label, { exact: true }).fill(value);
  async function check(page, text) {
    await page.getByText(text).first().waitFor();
    violations.push(...(await accessibilityViolations(page)).map((one) => `${text}: ${one}`));
  }

  test('from registration to a team, and back in after a lost password', async () => {
    const campaign = await TestCampaign.create(server);
    await campaign.join('judge');
    const admin = await open(`/c/${campaign.id}/people`, {
      extraHTTPHeaders: { authorization: `Bearer ${server.adminToken}` },
    });
    await press(admin, 'Invite from a list');
    const list = admin.getByRole('dialog');
    await fill(list, 'People to invite', 'member-1\tmember-1@example.org\tparticipant\tred\nbroken@');
    await check(admin, 'Line 2:');
    await fill(list, 'People to invite', 'member-1\tmember-1@example.org\tparticipant\tred');
    await press(list, 'Invite them all');
    const link = await list.getByLabel('Link for member-1').inputValue();
    expect((await smtp.take('member-1@example.org')).text).toContain(link);
    await press(list, 'Close');
    await admin.getByRole('switch').click();

    const login = 'applicant@example.org';
    const page = await open(await admin.getByLabel('Registration page').inputValue());
    await check(page, 'Ask to enter');
    for (const [label, value] of Object.entries({ Team: 'Red', Name: 'applicant', Login: login, Password: PASSWORD }))
      await fill(page, label, value);
    await press(page, 'Ask to enter');
    await check(page, 'awaits an organizer');

    await admin.reload();
    await check(admin, 'Existing team');
    await press(admin, 'Approve applicant');
    await press(admin, 'Do it anyway');
    await press(admin, 'Edit applicant');
    await check(admin, 'Roles');
    await admin.goto('/accounts');
    await check(admin, login);
    await admin.goto('/api/docs');
    await check(admin, 'Authorize');
    await page.goto(`/c/${campaign.id}/team`);
    await check(page, 'Leave the team');

    await smtp.take(login);
    const lost = await open('/forgot-password');
    await fill(lost, 'Login', login);
    await check(lost, 'Mail me a link');
    await press(lost, 'Mail me a link');
    await lost.goto(/http\S+/.exec((await smtp.take(login)).text)[0]);
    await fill(lost, 'New password', 'another long password');
    await check(lost, 'revokes your API tokens');
    await press(lost, 'Save the password');
    await lost.getByRole('link', { name: campaign.id }).waitFor();
    // Swagger UI's own outline has moderate faults: a skipped heading level, and a header outside its landmark.
    expect(violations.filter((one) => !/^Authorize: (heading-order|region):/.test(one))).toEqual([]);
  }, 240_000);
});
