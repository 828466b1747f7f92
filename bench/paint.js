// From a key press to the next item painted, on the real screen in Chromium, with 200 ms added to every request.
import { setTimeout as sleep } from 'node:timers/promises';
import { generatePool } from './lib/generated-pool.js';
import { applyCampaign, percentile, withServer } from './lib/harness.js';
import { judgeAll, verify, withJudge } from './lib/screen-judge.js';

const LATENCY_MS = 200;
const QUESTIONS = 9;
/** Far quicker than anyone reads. */
const BETWEEN_KEYS_MS = 80;
const LARGE_POOL = 200;
const IDLE_KEY = 'F9';

/** Runs in the page. A press is timed from its event to the end of the first frame that shows what comes next. */
function timeKeys(idleKey) {
  const { document, requestAnimationFrame, addEventListener } = globalThis;
  const question = () => document.querySelector('.answers-question')?.dataset.question;
  const shown = () => {
    if (document.querySelector('.judging-screen').dataset.state === 'done') return 'done';
    const row = document.querySelector('.answers-form[aria-busy="false"] .item[aria-selected="true"]');
    const counts = ['.item-mark', '.class-picker', '[aria-pressed="true"]', '[data-asking="true"]'];
    return row && `${row.id} ${counts.map((selector) => document.querySelectorAll(selector).length)}`;
  };
  const onKey = ({ key, timeStamp }) => {
    const before = shown();
    const from = question();
    const items = document.querySelectorAll('.item').length;
    globalThis.painted = new Promise((resolve) => {
      const frame = () => {
        if (key !== idleKey && (shown() ?? before) === before) return requestAnimationFrame(frame);
        // A message posted from a frame's callback is delivered once the frame is painted.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve({ ms: performance.now() - timeStamp, from, to: question(), items });
        port2.postMessage(null);
      };
      requestAnimationFrame(frame);
    });
  };
  addEventListener('keydown', onKey, { capture: true });
}

async function measure(screen, { truthOf }) {
  const { page } = screen;
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  const conditions = { offline: false, latency: LATENCY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await network.send('Network.emulateNetworkConditions', conditions);
  await page.locator('.item').first().waitFor();
  await page.evaluate(timeKeys, IDLE_KEY);
  const timed = async (key) => {
    await sleep(BETWEEN_KEYS_MS);
    await page.keyboard.press(key);
    return page.evaluate('painted');
  };
  const idle = [];
  const presses = [];
  await judgeAll(screen, truthOf, async (key) => {
    if (presses.length % 8 === 0) idle.push(await timed(IDLE_KEY));
    presses.push(await timed(key));
  });
  await verify(screen, truthOf);
  // The last press of all leads to no item.
  return { idle, presses: presses.filter(({ to }) => to !== undefined) };
}

const pool = generatePool({ questions: QUESTIONS });
const { idle, presses } = await withServer(async (server) => {
  await applyCampaign(server, pool.files);
  return withJudge(server, pool.id, 'main', (screen) => measure(screen, pool));
});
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
const largest = Math.max(...presses.map(({ items }) => items));
console.table({
  'baseline: a key that does nothing': summary(idle),
  'every press (target: p95 under 50)': summary(presses),
  'those that change question': summary(presses.filter(({ from, to }) => from !== to)),
  [`those in pools of ${LARGE_POOL} to ${largest} items`]: summary(presses.filter(({ items }) => items >= LARGE_POOL)),
});
