import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { run, TestCampaign, tsv } from '../support/campaign.js';
import { useSharedServer } from '../support/server.js';

const MANY = Array.from({ length: 4000 }, (_, n) => [
  `Q${n}`,
  'factual',
  `Où coule le fleuve ${n} ?`,
  n === 7 ? '' : 'ici',
  n % 2 ? 'nord' : 'sud',
]);

describeInBrowser('questions, announcements and the home page', () => {
  const server = useSharedServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  async function open(client, path, locale) {
    const context = await browser.newContext({ locale, reducedMotion: 'reduce' });
    context.setDefaultTimeout(20_000);
    const [name, value] = client.cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(server.url + path);
    return page;
  }
  const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
  const follow = (page, name) => page.getByRole('link', { name }).first().click();
  async function shows(page, text) {
    await page.getByText(text).first().waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  }

  test('a team reports a question, and the organizer rules on NIL, withdraws it and tells everyone', async () => {
    const campaign = await TestCampaign.create(server, {
      task: { runs: [{ team: 'a', file: 'a.tsv' }] },
      files: {
        'questions.tsv': tsv(['id', 'type', 'text', 'answers', 'zone'], ...MANY),
        'a.tsv': run(['Q7', 1, 'NIL', '', '']),
      },
    });
    const home = `/c/${campaign.id}`;
    const team = await open(await campaign.join('participant', 'a'), `${home}/t/main/questions`, 'fr-FR');
    await team.getByRole('searchbox').fill('ou coule le fleuve 3999');
    await press(team, 'Signaler Q3999');
    expect(new URL(team.url()).searchParams.get('search')).toBe('ou coule le fleuve 3999');
    await team.getByLabel('Quel est le problème').fill('Ce fleuve n’existe pas.');
    await press(team, 'Envoyer le signalement');
    await shows(team, 'Signalement envoyé');

    const organizer = await open(await campaign.join('organizer'), home, 'en-GB');
    await shows(organizer, 'Too few judges');
    await follow(organizer, 'NIL response to rule on');
    await press(organizer, 'Cancel');
    await organizer.goto(`${server.url}${home}/results`);
    await follow(organizer, 'Edit question Q7');
    await organizer.getByLabel('NIL: the corpus holds no answer').check();
    await shows(organizer, 'Edit question Q7');
    await press(organizer, 'Save');
    await organizer.getByRole('dialog').waitFor({ state: 'detached' });
    await organizer.getByLabel('Filter by state').selectOption('nil');
    await organizer.getByLabel('Filter by tag').selectOption('zone=nord');
    await organizer.reload();
    await shows(organizer, /^1 question$/);

    await organizer.getByText('Reports (1 open)').click();
    await press(organizer, 'Withdraw the question');
    await organizer.getByLabel('Reason').fill('No such river');
    await press(organizer, 'Withdraw');
    await organizer.getByRole('dialog').waitFor({ state: 'detached' });
    await organizer.getByRole('textbox', { name: 'Reply' }).fill('Thank you.');
    await shows(organizer, 'Reply and close');
    await press(organizer, 'Reply and close');
    await organizer.getByText('Reports (0 open)').waitFor();

    await organizer.goto(`${server.url}${home}/announcements`);
    await press(organizer, 'Write an announcement');
    await organizer.getByLabel('Title').fill('Workshop');
    await organizer.getByRole('textbox', { name: 'Text' }).fill('In **June** <img src=x onerror=alert(1)>');
    await press(organizer, 'Announce to all teams');
    await organizer.getByRole('heading', { name: 'Workshop' }).waitFor();
    await follow(organizer, 'Audit log');
    await shows(organizer, 'Question Q3999 withdrawn');

    await team.reload();
    await shows(team, '2 nouvelles annonces');
    await follow(team, /^Lire$/);
    await team.getByText('2 nouvelles annonces').waitFor({ state: 'detached' });
    await shows(team, 'Question Q3999 retirée');
    expect(await team.locator('main img').count()).toBe(0);
  });
});
