import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../scripts/lib/chromium.js';
import { enrol } from './harness.js';

const KEYS = { correct: '1', incorrect: '2', inexact: '3', unsupported: '4' };
/** For this long after a question appears, the screen takes the key that finished the one before for a double press. */
const SECOND_PRESS_MS = 500;

/** Runs in the page: what a judge sees once the screen is at rest. */
function look() {
  const { document } = globalThis;
  if (document.querySelector('.judging-screen')?.dataset.state === 'done') return { done: true };
  const row = document.querySelector('.answers-form[aria-busy="false"] .item[aria-selected="true"]');
  if (!row) return null;
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    question: document.querySelector('.answers-question').dataset.question,
    cursor: row.dataset.row,
    asksRightAnswer: all('.right-answer[data-asking="true"]').length > 0,
    marks: all('.item-mark').map((mark) => ({ ...mark.dataset, row: mark.closest('.item').dataset.row })),
    classes: all('.class-picker .class-name').map((name) => name.textContent),
    proposed: document.querySelector('.class-option[aria-current="true"] .class-name')?.textContent,
  };
}

/** Opens a new judge's screen, the size of a small laptop's, and hands it to `work`. */
export async function withJudge(server, campaign, task, work) {
  const judge = await enrol(server, campaign, `judge-${campaign}`);
  const browser = await launchChromium();
  try {
    const context = await browser.newContext({ locale: 'fr-FR', viewport: { width: 1280, height: 800 } });
    const [name, value] = judge.headers.cookie.split('=');
    await context.addCookies([{ name, value, url: server.url }]);
    const page = await context.newPage();
    await page.goto(`${server.url}/c/${campaign}/t/${task}/judge`);
    const read = (path = '') => judge.call('GET', `/api/campaigns/${campaign}/tasks/${task}/judging${path}`);
    return await work({ page, read });
  } finally {
    await browser.close();
  }
}

/**
 * Judges all that comes, by keyboard. This judge reads the marks before each key, and if one of them is wrong, pays
 * an X to label the item alone. `pressKey(key, purpose)` is called for every key.
 */
export async function judgeAll({ page, read }, truthOf, pressKey) {
  const truths = new Map();
  let last = {};
  const stalled = async (cause) => {
    throw new Error(`No item came after ${truths.size}. The page says: ${await page.innerText('body')}`, { cause });
  };
  const see = async () =>
    (await page.evaluate(look)) ??
    (await page.waitForFunction(look, null, { timeout: 90_000 }).catch(stalled)).jsonValue();
  for (let screen = await see(); !screen.done; screen = await see()) {
    const { question } = screen;
    const press = async (key, purpose) => {
      if (key === last.key && question !== last.question) await sleep(SECOND_PRESS_MS);
      last = { key, question };
      await pressKey(key, purpose);
    };
    if (!truths.has(screen.cursor)) {
      const { items } = await read(`/questions/${screen.question}`);
      for (const item of items) truths.set(item.id, truthOf(screen.question, item));
    }
    const marked = (key) => screen.marks.filter(({ keys }) => keys.split(' ').includes(key));
    const isSafe = (key) => marked(key).every(({ row, gives }) => truths.get(row).label === gives);
    const truth = truths.get(screen.cursor);
    if (screen.asksRightAnswer && (isSafe('←') || isSafe('→'))) {
      await press(isSafe('←') ? 'ArrowLeft' : 'ArrowRight', 'yes or no');
    } else if (screen.classes.length > 0) {
      const letter = String.fromCharCode(97 + screen.classes.indexOf(truth.class));
      await press(screen.proposed === truth.class ? 'Enter' : letter, 'class');
    } else {
      if (!isSafe(KEYS[truth.label])) await press('x', 'exception');
      await press(KEYS[truth.label], 'label');
    }
  }
  await page.locator('[data-save="saved"]').waitFor();
}

/** Throws unless the server holds the true label of every item, and on a list its true class. Gives their number. */
export async function verify({ read }, truthOf) {
  const { questions, remaining } = await read();
  if (remaining > 0) throw new Error(`${remaining} items were left.`);
  let count = 0;
  for (const { id, type } of questions) {
    for (const item of (await read(`/questions/${id}`)).items) {
      const truth = truthOf(id, item);
      const classed = type === 'list' && ['correct', 'unsupported'].includes(truth.label);
      if (item.mine?.label !== truth.label || (classed && item.mine.class !== truth.class)) {
        throw new Error(`${id}: ${JSON.stringify(item)} should be ${JSON.stringify(truth)}.`);
      }
      count++;
    }
  }
  return count;
}
