import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { LOIRE, run, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged } from '../support/judged-campaign.js';
import { allSaved, current, label } from '../support/judging-page.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useSharedServer } from '../support/server.js';

const IDS = ['Q1', 'Q2', 'Q3', 'Q4'];

describeInBrowser('what the judge’s screen says and does after a slip or a change', () => {
  const server = useSharedServer();
  const { open, join } = useBrowser();

  /** A judge at the first of four questions of one item each, with the others loaded. */
  async function atWork() {
    const { campaign, judges } = await judged(
      server,
      { one: run(...IDS.map((id) => [id, 1, 'D1', 'Loire', 'The Loire'])) },
      { units: ['answer'], judging: { judges: 1 } },
      { 'questions.tsv': tsv(['id', 'type', 'text'], ...IDS.map((id) => [id, 'factual', `Which river is ${id}?`])) },
    );
    const [judge] = judges;
    const page = await open(`${server.url}/api/health`);
    const [name, value] = judge.cookie.split('=');
    await page.context().addCookies([{ name, value, url: server.url }]);
    const loaded = page.waitForResponse(
      async (response) => response.url().endsWith('/claim') && (await response.json()).state === 'done',
    );
    await page.goto(`/c/${campaign.id}/t/main/judge`);
    await loaded;
    const shown = async () => (await current(page)).question?.id;
    const labelled = async () => {
      const { questions } = await ok(judge.get(`${campaign.task}/judging`));
      return questions.filter((question) => question.labelled > 0).map(({ id }) => id);
    };
    return { campaign, judge, page, shown, labelled };
  }

  test('an adjudicator who is no specialist is told why, and is offered the work once marked', async () => {
    const { campaign } = await judged(server, { one: run(LOIRE) }, { judging: { specialists: 1 } });
    const page = await join((await campaign.invitation('adjudicator')).link, `${campaign.id}-adjudicator`);
    const offers = page.getByRole('link', { name: /^(Adjudicate|No dispute to settle|Verdicts|Appeals)/ });
    await page.goto(`/c/${campaign.id}/t/main`);
    await page.getByText('only a specialist may adjudicate').waitFor();
    expect(await offers.count()).toBe(0);

    const { user } = await (await page.request.get('/api/session')).json();
    await ok(server.admin.patch(`${campaign.path}/people/${user.id}`, { specialist: true }));
    await page.reload();
    await page.getByRole('link', { name: 'No dispute to settle' }).waitFor();
  });

  test('Undo is off until there is something to undo, and goes on working after a reload', async () => {
    const { page, shown, labelled } = await atWork();
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    await label(page, 'correct');
    await label(page, 'incorrect');
    await allSaved(page);
    await page.reload();
    expect(await shown()).toBe('Q3');

    await button(page, 'Undo').click();
    expect(await shown()).toBe('Q2');
    await allSaved(page);
    expect(await labelled()).toEqual(['Q1']);
    await page.reload();
    await current(page);
    await page.keyboard.press('Backspace');
    expect(await shown()).toBe('Q1');
    await allSaved(page);
    expect(await labelled()).toEqual([]);
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
  });

  test('a double press or click on a last item leaves the next question alone; a later press labels it', async () => {
    const { page, shown, labelled } = await atWork();
    const setClock = (milliseconds: number) => page.evaluate(`performance.now = () => ${milliseconds}; null`);
    await setClock(1_000_000);
    await page.keyboard.press('1');
    expect(await shown()).toBe('Q2');
    await setClock(1_000_200);
    await page.keyboard.press('1');
    await allSaved(page);
    expect([await shown(), await labelled()]).toEqual(['Q2', ['Q1']]);

    await setClock(1_001_000);
    await page.keyboard.press('1');
    expect(await shown()).toBe('Q3');
    await button(page, 'Incorrect').dblclick();
    await allSaved(page);
    expect([await shown(), await labelled()]).toEqual(['Q4', ['Q1', 'Q2', 'Q3']]);
  });

  test('labels made offline that arrive after the end are said to wait, and count after the resumption', async () => {
    const { campaign, page, labelled } = await atWork();
    const setEnded = (ended: boolean) => ok(server.admin.patch(`${campaign.task}/judging/controls`, { ended }));
    await page.context().setOffline(true);
    await label(page, 'correct');
    await label(page, 'incorrect');
    await page.locator('[data-save="failed"]').waitFor();
    await setEnded(true);
    await page.context().setOffline(false);
    await page.getByText('2 labels (Q1, Q2) arrived after the judging had ended').waitFor();
    await page.getByText('Read only').waitFor();
    expect(await page.locator('[data-save]').innerText()).toBe('2 labels not counted');
    await expectAccessible(page);
    await page.reload();
    await page.getByText('Judging has ended', { exact: true }).waitFor();

    await setEnded(false);
    await button(page, 'Look again').click();
    await allSaved(page);
    expect(await page.getByText('arrived after').count()).toBe(0);
    await button(page, 'Undo').waitFor();
    await label(page, 'correct');
    await allSaved(page);
    expect(await labelled()).toEqual(['Q1', 'Q2', 'Q3']);
  });

  test.each(['removed', 'given another role'])(
    'a judge who is %s is told, and the screen asks no more',
    async (how) => {
      const { campaign, judge, page } = await atWork();
      const member = `${campaign.path}/people/${judge.user.id}`;
      await ok(
        how === 'removed' ? server.admin.delete(member) : server.admin.patch(member, { roles: ['adjudicator'] }),
      );
      await page.clock.install();
      await label(page, 'correct');
      await page.getByText('You no longer have this role in this task').waitFor();
      await page.getByText('The server refused 1 label (Q1). You no longer have this role').waitFor();

      let claims = 0;
      page.on('request', (request) => (claims += Number(request.url().endsWith('/claim'))));
      await page.clock.runFor(120_000);
      await expectAccessible(page);
      expect(claims).toBe(0);
      page.on('dialog', (dialog) => dialog.accept());
      await page.reload();
      await page
        .getByText(how === 'removed' ? 'You no longer have this role in this task' : 'You are not a judge')
        .waitFor();
    },
  );
});
