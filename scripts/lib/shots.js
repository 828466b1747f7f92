import { addExample, sampleRun } from './demo-story.js';

const CAMPAIGN = '/c/equer-demo';
const GENERAL = `${CAMPAIGN}/t/general`;
const MEDICAL = `${CAMPAIGN}/t/medical`;

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function checkFaultyRun(page) {
  const faulty = (await sampleRun()).replace('MED-004', 'MED-400').replace('MF3\t', 'MF33\t');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose a file')]);
  await chooser.setFiles({ name: 'lutece-1.tsv', mimeType: 'text/plain', buffer: Buffer.from(faulty) });
  await press(page, 'Check only');
  await page.getByText('This file would be refused').waitFor();
}

/**
 * Each shot becomes docs/images/NAME.png. `as` is a demo account, `visitor` or `newcomer`. `path` may be a function of what
 * `stageDemo` returns. `prepare` acts on the page first; `from` is a heading to scroll to; `height` and
 * `extraWidth` are in pixels.
 */
export const SHOTS = [
  { name: 'setup', as: 'organizer', path: `${CAMPAIGN}/setup/medical/rules`, height: 745 },
  { name: 'questions', as: 'organizer', path: `${GENERAL}/questions` },
  { name: 'schedule', as: 'organizer', path: `${MEDICAL}/schedule`, height: 1040 },
  { name: 'people', as: 'organizer', path: `${CAMPAIGN}/people`, height: 860 },
  { name: 'overview', as: 'organizer', path: CAMPAIGN, height: 1040 },
  {
    name: 'publish',
    as: 'organizer',
    path: `${CAMPAIGN}/results`,
    height: 820,
    prepare: (page) => press(page, 'Publish the results'),
  },
  {
    name: 'judge',
    as: 'judge-1',
    path: `${GENERAL}/judge`,
    height: 620,
    extraWidth: 80,
    prepare: (page) => page.getByRole('listbox').waitFor(),
  },
  { name: 'task', as: 'participant', path: MEDICAL, height: 840 },
  { name: 'check', as: 'participant', path: `${MEDICAL}/runs`, height: 710, prepare: checkFaultyRun },
  { name: 'ranking', as: 'participant', path: `${CAMPAIGN}/results`, height: 840 },
  {
    name: 'charts',
    as: 'organizer',
    path: `${CAMPAIGN}/results?open=general/charts`,
    height: 560,
    extraWidth: 80,
    prepare: (page) =>
      page
        .getByRole('img', { name: /^Short answers against/ })
        .evaluate((chart) => chart.scrollIntoView({ block: 'end' })),
  },
  {
    name: 'verdicts',
    as: 'participant',
    path: ({ run }) => `${CAMPAIGN}/results/general/${run}`,
    from: 'Answers and verdicts',
    height: 550,
  },
  { name: 'vote', as: 'newcomer', path: (demo) => addExample(demo, 'stories-demo'), height: 660 },
  {
    name: 'coverage',
    as: 'newcomer',
    path: (demo) => addExample(demo, 'longform-demo'),
    height: 560,
    prepare: (page) =>
      page
        .locator('.graded-row')
        .first()
        .waitFor()
        .then(() => page.keyboard.press('b')),
  },
];
