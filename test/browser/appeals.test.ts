import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { judgedCampaign } from '../support/judged-campaign.js';
import { useSharedServer } from '../support/server.js';

describeInBrowser('publications and appeals', () => {
  const server = useSharedServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  async function open(path, client?) {
    const context = await browser.newContext({ locale: 'fr-FR', reducedMotion: 'reduce' });
    context.setDefaultTimeout(20_000);
    const [name, value] = client?.cookie.split('=') ?? [];
    if (client) await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(server.url + path);
    return page;
  }

  const click = (page, role, name) => page.getByRole(role, { name, exact: true }).click();

  async function shows(page, text) {
    await page.getByText(text).first().waitFor();
    expect(await accessibilityViolations(page)).toEqual([]);
  }

  test('from preliminary results, through an appeal, to the public page', async () => {
    const { campaign, ours, adjudicator: deciding } = await judgedCampaign(server);
    const home = `/c/${campaign.id}`;
    const organizer = await open(`${home}/results`, await campaign.join('organizer'));
    await click(organizer, 'button', 'Publier les résultats');
    await organizer.getByLabel('Anonymes').check();
    await shows(organizer, 'C’est sa première publication.');
    await click(organizer, 'button', 'Publier');
    await organizer.getByText('La publication 1 est parue.').waitFor();

    const team = await open(`${home}/results`, ours);
    await click(team, 'link', 'zebra');
    await shows(team, 'peuvent contester un verdict');
    await team.getByRole('button', { name: /Contester.*Q1/ }).click();
    await team.getByLabel('Vos arguments').fill('Le document le dit mot pour mot.');
    await click(team, 'button', 'Envoyer le recours');
    await click(team, 'link', 'Recours déposé');

    const adjudicator = await open(home, deciding);
    await click(adjudicator, 'link', 'Trancher 1 recours');
    await adjudicator.getByRole('link', { name: /longest river/ }).click();
    await adjudicator.getByLabel(/par «.correct/).check();
    await adjudicator.getByLabel('Votre réponse motivée').fill('En effet.');
    await shows(adjudicator, 'The Seine flows through Paris');
    await click(adjudicator, 'button', 'Envoyer la décision');
    await adjudicator.getByText('Verdicts contestés').waitFor();
    await shows(adjudicator, 'Verdict modifié');
    await team.reload();
    await shows(team, 'En effet.');

    await click(organizer, 'button', 'Publier les résultats');
    await organizer.getByText('1 verdict a changé.').waitFor();
    await organizer.getByRole('radio', { name: 'Public' }).check();
    await click(organizer, 'button', 'Publier');
    await click(organizer, 'button', 'Publier quand même comme définitifs');
    await organizer.getByText('La publication 2 est parue.').waitFor();
    await team.goto(`${server.url}${home}/results`);
    await shows(team, '0,0000 → 0,3333');

    const visitor = await open(`/public/${campaign.id}?details=on`);
    await shows(visitor, 'Équipes anonymes');
    const shown = await visitor.getByRole('main').innerText();
    expect(shown).toContain('0,5000');
    expect(shown).not.toMatch(/Lutèce|Massalia|zebra|aardvark/);
  }, 180_000);
});
