import type { Page } from 'playwright-core';
import { allSaved } from './judging-page.js';

export interface ShownText {
  question: string;
  source: 'answer' | 'corpus' | 'run';
  /** The id of a document. */
  document: string | null;
  text: string;
}

export interface ShownRow {
  id: string;
  scale: string;
  /** The nugget or the sentence. */
  statement: string | null;
  grade: string | null;
  /** The grades that it can get. */
  grades: string[];
  /** The letter that marks a nugget, such as `A` or `⇧A`. */
  mark: string | null;
  /** The judges' grades, as the adjudicator reads them. */
  opinions: string[];
}

export interface ShownSheet {
  state: string;
  text?: ShownText;
  rows?: ShownRow[];
  /** The row that a digit grades, and the key of each of its grades. */
  current?: ShownRow & { keys: string[] };
  /** Why the last key labelled nothing. */
  notice?: string | null;
}

/** `evidence` is words of the answer, which are selected before a nugget is marked. */
export type GradeDecision = string | { grade: string; evidence?: string };
export type DecideGrade = (text: ShownText, row: ShownRow) => GradeDecision;

/** The screen takes the same key for a slip until this long after a new text appears. */
export const SLIP_MS = { grade: 550, confirm: 1050 };

/** What is on the judge's or the adjudicator's screen once it is at rest, or else its end state. */
export async function currentSheet(page: Page): Promise<ShownSheet> {
  const shown = await page.waitForFunction(() => {
    const state = document.querySelector<HTMLElement>('.judging-screen')?.dataset.state;
    if (['done', 'held', 'failed', 'ended', 'excluded'].includes(state)) return { state };
    if (state === 'saving' && !navigator.onLine) return { state };
    const form = document.querySelector<HTMLElement>('.grades-form[aria-busy="false"]');
    if (!form) return null;
    const all = (within: Element, selector: string) => [...within.querySelectorAll<HTMLElement>(selector)];
    const rowOf = (row: HTMLElement) => ({
      id: row.dataset.row,
      scale: row.dataset.scale,
      statement: row.querySelector('.graded-statement')?.textContent ?? null,
      grade: row.dataset.grade ?? null,
      grades: all(row, 'button').map((button) => button.getAttribute('value')),
      mark: row.querySelector('.graded-mark-key')?.textContent ?? null,
      opinions: all(row, '.grade-badge').map((badge) => badge.textContent),
    });
    const { source, name = null } = form.querySelector<HTMLElement>('.graded-sheet').dataset;
    const blocks = all(form, '.graded-body p').map((block) => block.textContent);
    const current = form.querySelector<HTMLElement>('.graded-row[aria-current="true"]');
    const keys = all(current, 'button').map((button) => button.getAttribute('aria-keyshortcuts'));
    return {
      state,
      text: { question: form.dataset.question, source, document: name, text: blocks.join('') },
      rows: all(form, '.graded-row').map(rowOf),
      current: { ...rowOf(current), keys },
      notice: form.querySelector('.graded-notice')?.textContent ?? null,
    };
  });
  return shown.jsonValue() as Promise<ShownSheet>;
}

/** Selects words of the text, as a drag of the mouse does. */
export async function selectWords(page: Page, words: string) {
  await page.locator('.graded-body').evaluate((body, sought) => {
    const start = body.textContent.indexOf(sought);
    if (start < 0) throw new Error(`The text does not say "${sought}".`);
    const pointAt = (offset: number): [Node, number] => {
      const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
      let node = walker.nextNode();
      for (; offset > node.textContent.length; node = walker.nextNode()) offset -= node.textContent.length;
      return [node, offset];
    };
    getSelection().setBaseAndExtent(...pointAt(start), ...pointAt(start + sought.length));
  }, words);
}

const unfold = (decision: GradeDecision) => (typeof decision === 'string' ? { grade: decision } : decision);

function placeOf(grade: string, row: ShownRow) {
  if (!row.grades.includes(grade)) throw new Error(`"${grade}" is no grade for ${JSON.stringify(row)}.`);
  return row.grades.indexOf(grade);
}

/** Gives the current row its grade, by its key. */
export async function gradeRow(page: Page, decision: GradeDecision) {
  const { grade, evidence } = unfold(decision);
  const { current } = await currentSheet(page);
  const key = current.keys[placeOf(grade, current)].toLowerCase();
  if (evidence) await selectWords(page, evidence);
  await page.keyboard.press(key);
  if (!(await currentSheet(page)).notice) return;
  await page.waitForTimeout(SLIP_MS.grade);
  await page.keyboard.press(key);
}

/** Marks the nuggets that are given, by their letters, and confirms the rest. */
async function markNuggets(page: Page, { text, rows }: ShownSheet, decide: DecideGrade) {
  for (const row of rows.filter(({ grade }) => grade === null)) {
    const { grade, evidence } = unfold(decide(text, row));
    // A press for each step down the scale, whose last grade needs none.
    const presses = (placeOf(grade, row) + 1) % row.grades.length;
    if (evidence && presses > 0) await selectWords(page, evidence);
    const key = row.mark.length > 1 ? `Shift+${row.mark.at(-1)}` : row.mark.toLowerCase();
    for (let press = 0; press < presses; press++) await page.keyboard.press(key);
  }
  await page.keyboard.press('Enter');
  while ((await currentSheet(page)).notice) {
    await page.waitForTimeout(SLIP_MS.confirm);
    await page.keyboard.press('Enter');
  }
}

export type SeenRow = ShownText & Pick<ShownRow, 'scale' | 'statement' | 'opinions'>;

async function gradeWhile(page: Page, decide: DecideGrade, goesOn: (text: ShownText) => boolean) {
  const seen: SeenRow[] = [];
  const noting: DecideGrade = (text, row) => {
    seen.push({ ...text, scale: row.scale, statement: row.statement, opinions: row.opinions });
    return decide(text, row);
  };
  let shown = await currentSheet(page);
  for (; shown.text && goesOn(shown.text); shown = await currentSheet(page)) {
    if (shown.current.mark) await markNuggets(page, shown, noting);
    else if (shown.rows.every(({ grade }) => grade !== null)) await page.keyboard.press('Enter');
    else await gradeRow(page, noting(shown.text, shown.current));
  }
  const hasFailed = shown.state === 'failed' && (await page.evaluate(() => navigator.onLine));
  if (hasFailed) throw new Error(`The screen failed: ${await page.innerText('.judging-screen')}`);
  return seen;
}

/** Grades what is left of the question on the screen, by keyboard. It waits for no saving, so it also works offline. */
export async function gradeQuestion(page: Page, decide: DecideGrade): Promise<SeenRow[]> {
  const { text: first } = await currentSheet(page);
  if (!first) throw new Error('There is no question on the screen.');
  return gradeWhile(page, decide, ({ question }) => question === first.question);
}

/** Grades whatever comes until nothing does, and waits until all is saved. Returns the rows seen. */
export async function gradeAll(page: Page, decide: DecideGrade): Promise<SeenRow[]> {
  const seen = await gradeWhile(page, decide, () => true);
  await allSaved(page);
  return seen;
}

/** On the adjudicator's screen: decides the dispute that is shown, and returns it with the judges' grades. */
export async function decideDispute(page: Page, decision: GradeDecision): Promise<SeenRow> {
  const { text, current } = await currentSheet(page);
  if (!current) throw new Error('There is no dispute on the screen.');
  await gradeRow(page, decision);
  await allSaved(page);
  return { ...text, scale: current.scale, statement: current.statement, opinions: current.opinions };
}
