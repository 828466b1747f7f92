import { setTimeout as sleep } from 'node:timers/promises';

/** The screen does not let a text be confirmed sooner, unless the judge has marked something on it. */
const SHORTEST_READING_MS = 1050;
const PRESSES = { full: 1, partial: 2, none: 0 };

/** Runs in the page: what a judge sees once the screen is at rest. */
function look() {
  const { document } = globalThis;
  if (document.querySelector('.judging-screen')?.dataset.state === 'done') return { done: true };
  const form = document.querySelector('.grades-form[aria-busy="false"]');
  if (!form) return null;
  const rows = [...form.querySelectorAll('.graded-row')].map((row) => ({
    id: row.dataset.row,
    grade: row.dataset.grade,
    key: row.querySelector('.graded-mark-key').textContent,
  }));
  return { question: form.dataset.question, rows };
}

/** The items of a question, each with the text of its answer. */
async function itemsOf(read, question) {
  const { items, documents } = await read(`/questions/${question}`);
  return items.map((item) => ({ ...item, answer: documents.find(({ id }) => id === item.read).text }));
}

/**
 * Judges all the answers that come beside their nuggets, by keyboard: a letter for each one that is given, and Enter
 * for the rest. `pressKey(key, purpose)` is called for every key.
 */
export async function judgeAll({ page, read }, truthOf, pressKey) {
  const truths = new Map();
  const see = async () =>
    (await page.evaluate(look)) ?? (await page.waitForFunction(look, null, { timeout: 90_000 })).jsonValue();
  let lastSheet;
  for (let screen = await see(); !screen.done; screen = await see()) {
    const { question, rows } = screen;
    if (!truths.has(rows[0].id)) {
      for (const item of await itemsOf(read, question)) truths.set(item.id, truthOf(question, item));
    }
    const toMark = rows.filter(({ id, grade }) => !grade && PRESSES[truths.get(id)] > 0);
    for (const { id, key } of toMark) {
      const letter = key.length > 1 ? `Shift+${key.at(-1)}` : key.toLowerCase();
      for (let press = 0; press < PRESSES[truths.get(id)]; press++) await pressKey(letter, 'mark');
    }
    if (toMark.length === 0) await sleep(SHORTEST_READING_MS);
    // While some nuggets or lines have not been in sight, Enter shows them in place of confirming.
    await pressKey('Enter', rows[0].id === lastSheet ? 'confirm, after scrolling' : 'confirm');
    lastSheet = rows[0].id;
  }
  await page.locator('[data-save="saved"]').waitFor();
}

/** Throws unless the server holds the true label of every item, those that are absent included. Gives their number. */
export async function verify({ read }, truthOf) {
  const { questions, remaining } = await read();
  if (remaining > 0) throw new Error(`${remaining} items were left.`);
  let count = 0;
  for (const { id } of questions) {
    for (const item of await itemsOf(read, id)) {
      const truth = truthOf(id, item);
      if (item.mine?.grade !== truth) throw new Error(`${id}: ${JSON.stringify(item)} should be ${truth}.`);
      count++;
    }
  }
  return count;
}
