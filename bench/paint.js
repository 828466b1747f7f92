// From a key press to the next item painted, on the real screen in Chromium, with 200 ms added to every request.
// `node bench/paint.js qa` or `longform` runs one of the two pools.
import { setTimeout as sleep } from 'node:timers/promises';
import { generatePool } from './lib/generated-pool.js';
import * as gradedJudge from './lib/graded-judge.js';
import { applyCampaign, percentile, withServer } from './lib/harness.js';
import { longAnswersPool } from './lib/longform-pools.js';
import * as answerJudge from './lib/screen-judge.js';

const LATENCY_MS = 200;
/** Far quicker than anyone reads. */
const BETWEEN_KEYS_MS = 80;
const LARGE_POOL = 200;
const IDLE_KEY = 'F9';

/** Each form's selectors: any item, the current one, and what is counted to tell that a key has changed the screen. */
const POOLS = {
  qa: {
    make: () => generatePool({ questions: 9 }),
    judge: answerJudge,
    item: '.item',
    current: '.answers-form[aria-busy="false"] .item[aria-selected="true"]',
    counted: ['.item-mark', '.class-picker', '[aria-pressed="true"]', '[data-asking="true"]'],
  },
  longform: {
    make: () => longAnswersPool({ questions: 4, runs: 10 }),
    judge: gradedJudge,
    item: '.graded-row',
    current: '.grades-form[aria-busy="false"] .graded-row[aria-current="true"]',
    counted: ['[data-grade="full"]', '[data-grade="partial"]', '.graded-notice'],
  },
};

/** Runs in the page. A press is timed from its event to the end of the first frame that shows what comes next. */
function timeKeys({ idleKey, item, current, counted }) {
  const { document, requestAnimationFrame, addEventListener } = globalThis;
  const question = () => document.querySelector('[data-question]')?.dataset.question;
  const shown = () => {
    if (document.querySelector('.judging-screen').dataset.state === 'done') return 'done';
    const row = document.querySelector(current);
    const scrolled = document.querySelector('.graded-body')?.scrollTop;
    return (
      row &&
      `${row.dataset.row} ${row.id} ${scrolled} ${counted.map((selector) => document.querySelectorAll(selector).length)}`
    );
  };
  const onKey = ({ key, timeStamp }) => {
    if (key === 'Shift') return;
    const before = shown();
    const from = question();
    const items = document.querySelectorAll(item).length;
    globalThis.painted = new Promise((resolve) => {
      const frame = () => {
        if (key !== idleKey && (shown() ?? before) === before) return requestAnimationFrame(frame);
        // A message posted from a frame's callback is delivered once the frame is painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve({ key, ms: performance.now() - timeStamp, from, to: question(), items });
        port2.postMessage(null);
      };
      requestAnimationFrame(frame);
    });
  };
  addEventListener('keydown', onKey, { capture: true });
}

async function measure(screen, { truthOf }, { judge, item, current, counted }) {
  const { page } = screen;
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  const conditions = { offline: false, latency: LATENCY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await network.send('Network.emulateNetworkConditions', conditions);
  await page.locator(item).first().waitFor();
  await page.evaluate(timeKeys, { idleKey: IDLE_KEY, item, current, counted });
  const timed = async (key) => {
    await sleep(BETWEEN_KEYS_MS);
    await page.keyboard.press(key);
    return page.evaluate('painted');
  };
  const idle = [];
  const presses = [];
  await judge.judgeAll(screen, truthOf, async (key) => {
    if (presses.length % 8 === 0) idle.push(await timed(IDLE_KEY));
    presses.push(await timed(key));
  });
  await judge.verify(screen, truthOf);
  // The last press of all leads to no item.
  return { idle, presses: presses.filter(({ to }) => to !== undefined) };
}

const summary = (samples) => {
  const at = (share) =>
    Math.round(
      percentile(
        samples.map(({ ms }) => ms),
        share,
      ),
    );
  return { presses: samples.length, 'median, ms': at(0.5), 'p95, ms': at(0.95), 'worst, ms': at(1) };
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(POOLS)) {
  if (!POOLS[name]) throw new Error(`There is no pool "${name}". Choose among: ${Object.keys(POOLS).join(', ')}.`);
  const pool = POOLS[name].make();
  const { idle, presses } = await withServer(async (server) => {
    await applyCampaign(server, pool.files);
    return answerJudge.withJudge(server, pool.id, 'main', (screen) => measure(screen, pool, POOLS[name]));
  });
  const largest = Math.max(...presses.map(({ items }) => items));
  const [heaviest, isHeavy] =
    name === 'qa'
      ? [`those in pools of ${LARGE_POOL} to ${largest} items`, ({ items }) => items >= LARGE_POOL]
      : ['those that confirm an answer', ({ key }) => key === 'Enter'];
  console.log(name);
  console.table({
    'baseline: a key that does nothing': summary(idle),
    'every press (target: p95 under 50)': summary(presses),
    'those that change question': summary(presses.filter(({ from, to }) => from !== to)),
    [heaviest]: summary(presses.filter(isHeavy)),
  });
}
