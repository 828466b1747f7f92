import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { accessibilityViolations } from '../support/accessibility.js';
import { describeInBrowser } from '../support/browser.js';
import { PASSWORD } from '../support/campaign.js';
import {
  APPEALED,
  CORPUS,
  decide,
  DISPUTED,
  FINAL_MRR,
  PRELIMINARY_MRR,
  QUESTIONS,
  RUN,
} from '../support/french-campaign.js';
import { labelAll } from '../support/judging-page.js';
import { button, download, link, rankingOf, useBrowser } from '../support/pages.js';
import { useServerWithMail } from '../support/smtp.js';

const FRENCH = { locale: 'fr-FR', timezoneId: 'Europe/Paris' };
const HOME = '/c/equer-2027';
const RANKING = /^Classement.:.Tâche générale$/;

const press = (within, name: string) => button(within, name).click();
const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true }).first().click();
const fill = (page: Page, label: string, value: string) => page.getByLabel(label, { exact: true }).fill(value);
const choose = (page: Page, name: string, content: string) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const inDays = (days: number) => `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T12:00`;

describeInBrowser('a campaign in French', () => {
  const { server, smtp } = useServerWithMail();
  const browser = useBrowser();
  const violations: string[] = [];

  /** Waits for a text, then runs axe. With SCREENSHOTS set to a folder, it leaves a picture of the page there. */
  async function sees(page: Page, text: string | RegExp, name: string) {
    await page.getByText(text).filter({ visible: true }).first().waitFor();
    await page.getByText('Chargement…').first().waitFor({ state: 'hidden' });
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
    violations.push(...(await accessibilityViolations(page)).map((one) => `${name}: ${one}`));
  }

  async function firstAccount() {
    const page = await browser.open(/http\S+\/setup#\S+/.exec(server.output)[0], FRENCH);
    await fill(page, 'Nom', 'organisateur');
    await fill(page, 'Identifiant', 'organisateur@example.org');
    await fill(page, 'Mot de passe', PASSWORD);
    await sees(page, 'Configurer Palmares', 'first-account');
    await press(page, 'Créer l’administrateur');
    await sees(page, 'Vous ne faites encore partie d’aucune campagne', 'no-campaign');
    return page;
  }

  async function prepare(page: Page) {
    await follow(page, 'Nouvelle campagne');
    await fill(page, 'Nom', 'EQueR 2027');
    await page.getByLabel('Le modèle EQueR').check();
    await sees(page, 'Point de départ', 'new-campaign');
    await press(page, 'Créer la campagne');
    await sees(page, 'Runs par équipe', 'rules');
    await press(page, 'Enregistrer et continuer');

    await page.getByText('Cette tâche n’a pas de corpus').waitFor();
    await choose(page, 'corpus.jsonl', `${CORPUS}{"id": "D3"}\n`);
    await sees(page, 'corpus.jsonl, ligne 3', 'corpus-refused');
    await choose(page, 'corpus.jsonl', CORPUS);
    await page.getByText('2 documents').waitFor();
    await page.getByLabel('Licence du corpus').fill('Pour la **recherche** seulement.');
    await sees(page, '2 documents', 'corpus');
    await press(page, 'Enregistrer et continuer');

    await page.getByText('0 question').waitFor();
    await choose(page, 'questions.tsv', QUESTIONS.replace('Q2\tfactual', 'Q2\tdevinette'));
    await sees(page, 'questions.tsv, ligne 3', 'questions-refused');
    await choose(page, 'questions.tsv', QUESTIONS);
    await sees(page, 'Ajouts : 3', 'questions-preview');
    await press(page, 'Importer ces questions');
    await page.getByText('Les questions sont importées.').waitFor();
    await press(page, 'Continuer');

    const guidelines = page.getByLabel('Consignes pour les équipes et les juges');
    await guidelines.fill(`${await guidelines.inputValue()}\n\nUn nom de ville suffit pour un lieu.`);
    await sees(page, 'Tâche générale · Consignes', 'guidelines');
    await press(page, 'Enregistrer et continuer');

    await page.getByLabel('Diffusion du corpus').fill(inDays(-3));
    await page.getByLabel('Diffusion des questions').fill(inDays(-2));
    await page.getByLabel('Date limite des dépôts').fill(inDays(7));
    await sees(page, 'Tâche générale · Calendrier', 'schedule');
    await press(page, 'Enregistrer et continuer');
    await press(page.getByRole('dialog'), 'Continuer quand même');
    await page.getByText('Tâche médicale · Règles').waitFor();
    await follow(page, 'Récapitulatif');
    await sees(page, '3 questions', 'summary');
    await follow(page, 'Aller à la campagne');
    await sees(page, 'Où en sont les tâches', 'home-before-people');
  }

  async function inviteByMail(organizer: Page, name: string, role: string, team?: string) {
    const address = `${name}@example.org`;
    await fill(organizer, 'Nom', name);
    await fill(organizer, 'Adresse e-mail', address);
    await organizer.getByLabel('Rôle', { exact: true }).selectOption({ label: role });
    if (team) await fill(organizer, 'Équipe', team);
    await press(organizer, 'Envoyer l’invitation');
    const { subject, text } = await smtp.take(address);
    expect(subject).toContain('EQueR 2027');
    expect(text).toMatch(/\bvous\b/i);

    const page = await browser.open(/http\S+/.exec(text)[0], FRENCH);
    expect(await page.getByLabel('Identifiant', { exact: true }).inputValue()).toBe(address);
    await fill(page, 'Mot de passe', PASSWORD);
    if (team) await sees(page, `dans l’équipe ${team}`, 'invitation');
    await press(page, 'Créer mon compte et rejoindre');
    await page.getByRole('navigation', { name: 'Pages de la campagne' }).waitFor();
    return page;
  }

  async function takePart(page: Page) {
    await sees(page, 'Dépôts ouverts', 'team-home');
    await follow(page, 'Tâche générale');
    await page.getByText('Un nom de ville suffit pour un lieu.').waitFor();
    await sees(page, 'Acceptez la licence pour télécharger le corpus.', 'team-task');
    expect(await link(page, 'Corpus (JSON Lines)').count()).toBe(0);
    await press(page, 'J’accepte cette licence');
    expect(String(await download(page, 'Corpus (JSON Lines)'))).toContain('La Seine traverse Paris');
    const questions = String(await download(page, 'Questions (TSV)'));
    expect(questions).toContain('Où est né Victor Hugo');
    expect(questions).not.toContain('Besançon');

    await follow(page, 'Déposer un run');
    await choose(page, 'lutece-1.tsv', RUN.replace('D1\tLoire', 'D9\tLoire'));
    await press(page, 'Vérifier seulement');
    await sees(page, 'Document inconnu', 'run-check');
    await choose(page, 'lutece-1.tsv', RUN);
    await press(page, 'Vérifier seulement');
    await page.getByText('Ce fichier passe la vérification, avec 6 réponses.').waitFor();
    await page.getByText('Runs utilisés : 0 sur 2').waitFor();
    await page.getByLabel('Description du système').fill('BM25, puis des patrons d’extraction');
    await press(page, 'Déposer');
    await sees(page, 'Ce run compte', 'receipt');
    const sha256 = createHash('sha256').update(RUN).digest('hex');
    await page.getByText(sha256).waitFor();
    const [receipt] = await Promise.all([page.waitForEvent('download'), page.getByText('Télécharger le reçu').click()]);
    expect(await readFile(await receipt.path(), 'utf8')).toContain(sha256);
    expect((await smtp.take('participant@example.org')).text).toContain(sha256);
  }

  async function closeAndJudge(organizer: Page, judges: Page[], adjudicator: Page) {
    await organizer.goto(HOME);
    await sees(organizer, 'lutece-1', 'home');
    // The medical task is still a draft.
    expect(await link(organizer, 'Voir les résultats en direct').count()).toBe(1);
    await follow(organizer, 'Tâche générale');
    await press(organizer, 'Fermer la tâche');
    await sees(organizer, 'Les équipes ne pourront plus déposer', 'closing');
    await press(organizer, 'Fermer maintenant');
    await organizer.getByRole('dialog').waitFor({ state: 'hidden' });

    for (const [index, judge] of judges.entries()) {
      await judge.goto(HOME);
      if (index === 0) await sees(judge, /éléments restants/, 'judge-home');
      await follow(judge, /^Juger/);
      // 6 answers, and 4 distinct passages.
      expect(await labelAll(judge, decide(index === 0 ? 'correct' : 'inexact'))).toHaveLength(10);
    }
    await adjudicator.goto(HOME);
    await follow(adjudicator, /^Arbitrer.:.1 désaccord/);
    expect(await labelAll(adjudicator, () => 'correct')).toMatchObject([{ question: 'Q3', answer: DISPUTED }]);
  }

  async function appeal(team: Page, adjudicator: Page) {
    await team.goto(HOME);
    await follow(team, 'Voir les résultats');
    await team.getByRole('switch', { name: 'Afficher tous les chiffres' }).click();
    await team.getByText(PRELIMINARY_MRR).first().waitFor();
    expect((await rankingOf(team, RANKING))[0]).toContain(PRELIMINARY_MRR);
    await sees(team, 'peuvent contester un verdict', 'preliminary-results');
    await follow(team, 'lutece-1');
    await sees(team, APPEALED, 'verdicts');
    await team.getByRole('button', { name: /Contester.*Q2, rang 1, Réponse/ }).click();
    await team.getByLabel('Vos arguments').fill('La réponse nomme bien la ville.');
    await sees(team, 'Contester ce verdict', 'contest');
    await press(team, 'Envoyer le recours');
    await follow(team, 'Recours déposé');

    await adjudicator.goto(HOME);
    await follow(adjudicator, 'Trancher 1 recours');
    await adjudicator.getByRole('link', { name: /Où est né/ }).click();
    await adjudicator.getByLabel(/par «.correct/).check();
    await adjudicator.getByLabel('Votre réponse motivée').fill('Les consignes l’admettent.');
    await sees(adjudicator, 'La réponse nomme bien la ville.', 'ruling');
    expect(await adjudicator.locator('body').innerText()).not.toMatch(/lut[eè]ce/i);
    await press(adjudicator, 'Envoyer la décision');
    await adjudicator.getByText('Verdict modifié').first().waitFor();
    await team.reload();
    await sees(team, 'Les consignes l’admettent.', 'appeal-reply');
  }

  test('goes from an empty database to public results, through the pages alone', async () => {
    const organizer = await firstAccount();
    await prepare(organizer);

    await follow(organizer, 'Personnes');
    const team = await inviteByMail(organizer, 'participant', 'Participant', 'Lutèce');
    const judges = [await inviteByMail(organizer, 'juge-1', 'Juge'), await inviteByMail(organizer, 'juge-2', 'Juge')];
    const adjudicator = await inviteByMail(organizer, 'arbitre', 'Arbitre');
    await organizer.reload();
    await sees(organizer, 'arbitre@example.org', 'people');

    await takePart(team);
    await closeAndJudge(organizer, judges, adjudicator);

    await organizer.goto(`${HOME}/results`);
    await press(organizer, 'Publier les résultats');
    await organizer.getByRole('radio', { name: 'Préliminaires' }).check();
    await sees(organizer, 'C’est sa première publication.', 'publish');
    const { y, height } = await button(organizer, 'Publier').boundingBox();
    expect(y + height).toBeLessThan(organizer.viewportSize().height);
    await press(organizer, 'Publier');
    await organizer.getByText('La publication 1 est parue.').waitFor();
    await appeal(team, adjudicator);

    await press(organizer, 'Publier les résultats');
    await organizer.getByRole('radio', { name: 'Définitifs' }).check();
    await organizer.getByRole('radio', { name: 'Public' }).check();
    await organizer.getByRole('radio', { name: 'Nommées' }).check();
    await organizer.getByText('1 verdict a changé.').waitFor();
    await press(organizer, 'Publier');
    // The appeal window is still open.
    await press(organizer, 'Publier quand même comme définitifs');
    await sees(organizer, 'Page publique', 'final-results');

    const address = await organizer.locator('a[href*="/public/"]').getAttribute('href');
    const visitor = await browser.open(new URL(`${address}?details=on`, server.url).href, FRENCH);
    await sees(visitor, 'Lutèce', 'public-results');
    expect((await rankingOf(visitor, RANKING)).map((row) => row.slice(0, 4))).toEqual([
      ['1', 'Lutèce', 'lutece-1', FINAL_MRR],
    ]);
    expect(await visitor.locator('body').innerText()).not.toMatch(/Victor Hugo|Besançon/);

    await follow(organizer, 'Journal');
    await sees(organizer, 'SHA-256', 'audit');
    await organizer.getByText(/recours jusqu’au \S+ 23:59:00 Europe\/Paris/).waitFor();
    expect(violations).toEqual([]);
  }, 420_000);
});
