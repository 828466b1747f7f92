import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser, launchChromium } from '../support/browser.js';
import { campaignFolder, CORPUS, LOIRE, QUESTIONS, run, TestCampaign, zip } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { useServer } from '../support/server.js';

describeInBrowser('setting up a campaign', () => {
  const server = useServer();
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  test('goes from the template to the summary, then to the settings, in French', async () => {
    const earlier = await TestCampaign.create(server, {
      task: { runs: [{ team: 'a', file: 'a.tsv' }] },
      files: { 'a.tsv': run(LOIRE) },
    });
    const [name, value] = (await earlier.join('organizer')).cookie.split('=');
    const context = await browser.newContext({ locale: 'fr-FR', reducedMotion: 'reduce', timezoneId: 'Europe/Paris' });
    context.setDefaultTimeout(25_000);
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    const click = (label) => page.getByRole('button', { name: label, exact: true }).click();
    const choose = (file, content) =>
      page
        .locator('input[type=file]')
        .setInputFiles({ name: file, mimeType: 'text/plain', buffer: Buffer.from(content) });
    const violations = [];
    const sees = async (text) => {
      await page.getByText(text).first().waitFor();
      violations.push(...(await accessibilityViolations(page)));
    };

    await page.goto(server.url);
    await page.getByRole('link', { name: 'Nouvelle campagne' }).click();
    await page.getByLabel('Nom', { exact: true }).fill('Été 2027');
    await sees('Le modèle EQueR');
    await click('Créer la campagne');

    await page.getByLabel('Runs par équipe').fill('3');
    await page.getByLabel('Cette tâche est une répétition').check();
    await sees('Tâche générale · Règles');
    await click('Enregistrer et continuer');

    await page.getByText('Cette tâche n’a pas de corpus').waitFor();
    await choose('corpus.jsonl', `${CORPUS}{"id": "D4"}\n`);
    await page.getByText('corpus.jsonl, ligne 4').waitFor();
    await choose('corpus.jsonl', CORPUS);
    await page.getByLabel('Licence du corpus').fill('Pour la **recherche** seulement.');
    await sees('3 documents');
    await click('Enregistrer et continuer');

    await page.getByText('0 question').waitFor();
    await choose('questions.tsv', QUESTIONS);
    await sees('Ajouts : 4');
    await click('Importer ces questions');
    await click('Continuer');
    await sees('Tâche générale · Consignes');
    await click('Enregistrer et continuer');
    await sees('Tâche générale · Calendrier');
    await page.getByRole('link', { name: 'Récapitulatif' }).click();
    await page.reload();
    await sees('4 questions');
    expect(await ok(server.admin.get('/api/campaigns/ete-2027'))).toMatchObject({
      language: 'fr',
      timezone: 'Europe/Paris',
      tasks: [{ rehearsal: true, rules: { runsPerTeam: 3, units: ['answer', 'passage'] } }, { id: 'medical' }],
    });

    await page.goto(`${server.url}/c/${earlier.id}/settings`);
    await page.getByText('Dossier de campagne').waitFor();
    const reworded = { 'questions.tsv': QUESTIONS.replace('longest', 'widest') };
    await choose('campaign.zip', await zip(campaignFolder(earlier.id, { files: reworded })));
    await click('Appliquer le dossier');
    await page.getByRole('dialog').getByText('ancienne formulation').waitFor();
    await page.getByRole('dialog').getByRole('button').last().click();
    await sees('questions modifiées : 1');
    await page.getByRole('link', { name: 'Réglages de main' }).click();
    await sees('Nombre de questions visé');
    expect(violations).toEqual([]);
  }, 180_000);
});
