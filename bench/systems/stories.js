// One story by each of re3 and rolling, uploaded to a server of its own, and shown to a judge on a ballot.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { launchChromium } from '../../scripts/lib/chromium.js';
import { applyCampaign, enrol, withServer } from '../lib/harness.js';
import { asSettings, runSystem } from './command.js';

const PREMISES = 'id\ttext\nS1\tA lighthouse keeper receives a letter addressed to the lighthouse itself.\n';
const SIZES = { points: 2, passages: 1, tokens: 80, endings: 1 };
const SYSTEMS = { re3: { ...SIZES, candidates: 2, tries: 5 }, rolling: SIZES };

async function showBallot(server, opening, path) {
  const judge = await enrol(server, 'stories', 'judge-1');
  const [name, value] = judge.headers.cookie.split('=');
  const browser = await launchChromium();
  try {
    const context = await browser.newContext({ locale: 'en-GB', viewport: { width: 1280, height: 900 } });
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(`${server.url}/c/stories/t/main/judge`);
    for (const words of opening) await page.getByText(words).first().waitFor();
    await page.screenshot({ path });
  } finally {
    await browser.close();
  }
}

export async function stories(options) {
  await writeFile(join(options.out, 'premises.tsv'), PREMISES);
  const files = { 'premises.tsv': PREMISES };
  const openings = [];
  for (const [system, settings] of Object.entries(SYSTEMS)) {
    const args = ['--system', system, ...asSettings(settings), '--write-traces', `${system}.traces.jsonl`];
    const { text, lines, cost } = await runSystem(
      system,
      args,
      ['--kind', 'pairwise', '--questions', 'premises.tsv'],
      options,
    );
    const story = lines[0].answer;
    console.log(`${system}: ${story.split(/\s+/).length} words, ${cost}`);
    files[`${system}.jsonl`] = text;
    openings.push(story.split('\n')[0].slice(0, 40));
  }
  const runs = Object.keys(SYSTEMS).map((team) => ({ team, file: `${team}.jsonl` }));
  const task = { id: 'main', kind: 'pairwise', settings: { preset: 'stories' }, questions: 'premises.tsv', runs };
  const schedule = { questions: '2020-01-01 09:00' };
  files['campaign.yaml'] = JSON.stringify({ format: 1, id: 'stories', tasks: [{ ...task, schedule }] });
  const picture = join(options.out, 'ballot.png');
  await withServer(async (server) => {
    await applyCampaign(server, files);
    await showBallot(server, openings, picture);
  });
  console.log(`Both stories are on the ballot: ${picture}`);
}
