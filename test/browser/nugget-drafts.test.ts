import { expect, test } from '@jest/globals';
import { describeInBrowser } from '../support/browser.js';
import { TestCampaign } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { longAnswers, nuggetsOf } from '../support/nuggets.js';
import { button, expectAccessible, useBrowser } from '../support/pages.js';
import { useServer } from '../support/server.js';
import { useStandInModel } from '../support/stand-in-model.js';

describeInBrowser('a model’s drafts of nuggets', () => {
  const model = useStandInModel();
  const server = useServer({ env: model.settings });
  const browser = useBrowser();

  test('an organizer asks for them, rewords one, and discards the other', async () => {
    model.answers('vital: Hugo was a novelist\nokay: Hugo was tall');
    const campaign = await TestCampaign.create(server, longAnswers());
    const page = await browser.join((await campaign.invitation('organizer')).link, `organizer-${campaign.id}`);
    await page.goto(`${server.url}/c/${campaign.id}/t/main/nuggets?view=Q2`);
    await button(page, 'Draft with a model').click();
    await page.getByRole('combobox', { name: 'Model' }).selectOption({ index: 1 });
    await button(page, 'Draft').click();
    const question = page.getByRole('dialog').filter({ hasText: 'to the endpoint local' });
    await question.waitFor();
    expect(model.requests).toEqual([]);
    await question.getByRole('button').last().click();

    await page.getByRole('heading', { name: 'Drafts by the model large' }).waitFor();
    await expectAccessible(page);
    await button(page, 'Accept: Hugo was a novelist').click();
    await page.keyboard.type(' and a poet');
    await button(page, 'Discard: Hugo was tall').click();
    await button(page, 'Draft with a model').waitFor();
    expect(await nuggetsOf(campaign, 'Q2')).toEqual([]);
    await button(page, 'Save').click();
    await page.getByText('Saved', { exact: true }).waitFor();
    expect(await nuggetsOf(campaign, 'Q2')).toMatchObject([{ text: 'Hugo was a novelist and a poet' }]);
    expect(await ok(server.admin.get(`${campaign.task}/nuggets/drafts`))).toEqual([]);
  });
});
