import type { Page } from 'playwright-core';

export interface ShownItem {
  unit: 'answer' | 'passage';
  document: string | null;
  answer: string | null;
  passage: string | null;
}

export interface ShownQuestion {
  id: string;
  text: string;
  type: string;
}

/** Without a class, an item of a list question takes the one that the screen proposes. */
export type Decision = string | { label: string; class?: string };
export type Decide = (item: ShownItem, question: ShownQuestion) => Decision;

const LABEL_KEYS = { correct: 'Digit1', incorrect: 'Digit2', inexact: 'Digit3', unsupported: 'Digit4' };

/** What is under the cursor once the screen is at rest, or else its end state. */
export async function current(page: Page): Promise<{ state: string; item?: ShownItem; question?: ShownQuestion }> {
  const shown = await page.waitForFunction(() => {
    const state = document.querySelector<HTMLElement>('.judging-screen')?.dataset.state;
    if (['done', 'held', 'failed', 'ended', 'excluded'].includes(state)) return { state };
    const row = document.querySelector<HTMLElement>('.answers-form[aria-busy="false"] [aria-selected="true"]');
    if (!row) return null;
    const header = document.querySelector<HTMLElement>('.answers-question');
    const text = (selector: string) => row.querySelector(selector)?.textContent ?? null;
    const { unit, document: id = null } = row.dataset;
    return {
      state,
      item: { unit, document: id, answer: text('.item-answer'), passage: text('.item-passage') },
      question: {
        id: header.dataset.question,
        type: header.dataset.type,
        text: header.querySelector('h1').textContent,
      },
    };
  });
  return shown.jsonValue();
}

async function chooseClass(page: Page, name: string | undefined) {
  if (name === undefined) return page.keyboard.press('Enter');
  const names = await page.locator('.class-picker .class-name').allTextContents();
  const index = names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  if (index >= 0 && index < 26) return page.keyboard.press(String.fromCharCode(97 + index));
  await page.keyboard.press('Digit0');
  await page.keyboard.insertText(name);
  await page.keyboard.press('Enter');
}

/** Labels the item under the cursor and no other, by keyboard. */
export async function label(page: Page, decision: Decision) {
  const { label, class: name } = typeof decision === 'string' ? { label: decision, class: undefined } : decision;
  const { item, question } = await current(page);
  if (!item) throw new Error('There is no item on the screen.');
  if (!LABEL_KEYS[label] || (item.unit === 'passage' && label !== 'correct' && label !== 'incorrect')) {
    throw new Error(`"${label}" is no label for ${JSON.stringify(item)}.`);
  }
  const row = await page.locator('.item[aria-selected="true"]').getAttribute('id');
  const isLast = (await page.locator('.item:not([data-label])').count()) === 1;
  await page.keyboard.press('x');
  await page.keyboard.press(LABEL_KEYS[label]);
  if (question.type !== 'list') return;
  if (await page.locator('.class-picker').isVisible()) return chooseClass(page, name);
  if (name === undefined || (label !== 'correct' && label !== 'unsupported')) return;
  // The item took a class without asking: go back to it, and give the one that is wanted.
  if (isLast) {
    await current(page);
    await allSaved(page);
    await page.goto(`${page.url().split('?')[0]}?question=${encodeURIComponent(question.id)}`);
  }
  await page.locator(`[id="${row}"]`).click();
  await page.keyboard.press('c');
  await chooseClass(page, name);
  if (isLast) await page.keyboard.press('n');
}

export async function allSaved(page: Page) {
  await page.locator('[data-save="saved"]').waitFor();
}

/**
 * On the judge's or the adjudicator's screen, labels whatever comes until nothing does, and waits until all is saved.
 * Returns the items seen.
 */
export async function labelAll(page: Page, decide: Decide) {
  const seen: (ShownItem & { question: string })[] = [];
  for (let shown = await current(page); shown.state !== 'done' && shown.state !== 'held'; shown = await current(page)) {
    if (!shown.item) throw new Error(`The screen failed: ${await page.getByRole('alert').first().innerText()}`);
    seen.push({ ...shown.item, question: shown.question.id });
    await label(page, decide(shown.item, shown.question));
  }
  await allSaved(page);
  return seen;
}
