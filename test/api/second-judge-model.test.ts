import { expect } from '@jest/globals';
import { ok } from '../support/client.js';
import { verificationFailure } from '../support/external-corpus.js';
import { testWithAll } from '../support/only-with-all.js';
import { answerOn, importLabels, MODEL, modelTable, secondedCampaign, setJudging } from '../support/second-judge.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

const QUESTIONS = ['Q1', 'Q2', 'Q3'];
const STEPS = 60 * Number(process.env.MODEL_ROUNDS ?? 1);
const SEEDS = (process.env.MODEL_SEEDS ?? '1').split(',').map(Number);

/** What the manual says of one item, without a database. */
class Item {
  id: string;
  ofModel: string;
  decision: string;
  /** By judge, oldest first. */
  labels = new Map<number, { label: string; referred: boolean }>();
  readonly answer: string;

  constructor(
    readonly question: string,
    readonly rank: number,
    readonly audited: boolean,
  ) {
    this.answer = answerOn(question, `rank${rank}`, audited);
  }

  get firstAgrees() {
    const [first] = this.labels.values();
    return first !== undefined && !first.referred && first.label === this.ofModel;
  }

  restsOnModel(isOn: boolean) {
    return isOn && !this.decision && !this.audited && this.labels.size === 1 && this.firstAgrees;
  }

  /** A label, `awaiting` or `disputed`. */
  verdict(isOn: boolean) {
    const [first, second] = this.labels.values();
    if (this.decision) return this.decision;
    if (this.restsOnModel(isOn)) return first.label;
    if (!second) return 'awaiting';
    return first.referred || second.referred || first.label !== second.label ? 'disputed' : first.label;
  }
}

async function followModel(seed: number) {
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = <One>(all: One[]) => all[below(all.length)];
  const anyLabel = () => pick(['correct', 'incorrect', 'incorrect']);
  const items = QUESTIONS.flatMap((id) => [1, 2, 3, 4].map((rank) => new Item(id, rank, rank === 2)));
  for (const item of items) item.ofModel = below(5) === 0 ? undefined : anyLabel();
  const rowsOf = (some: Item[]) => some.map(({ question, answer, ofModel }) => ({ question, answer, label: ofModel }));
  const campaign = await secondedCampaign(server, rowsOf(items));
  const judges = await Promise.all([0, 1, 2].map(() => campaign.join('judge')));
  const adjudicator = await campaign.join('adjudicator');
  const { admin } = server;
  const judging = `${campaign.task}/judging`;
  let isOn = true;
  let stepsOnModel = 0;

  const wantedBy = (judge: number) => items.filter((one) => one.verdict(isOn) === 'awaiting' && !one.labels.has(judge));
  const leave = (judge: number, question: string) => ok(judges[judge].delete(`${judging}/questions/${question}/lease`));

  async function give(judge: number, item: Item, label: string | null) {
    const referred = label !== null && below(8) === 0;
    const counted = item.labels.has(judge) || item.labels.size < 2;
    const { saved } = await ok(campaign.label(judges[judge], item, label, { referred }));
    expect(saved[0].counted).toBe(counted);
    item.labels.delete(judge);
    if (counted && label) item.labels.set(judge, { label, referred });
  }

  async function work() {
    const judge = below(3);
    const { sheet } = await campaign.claim(judges[judge]);
    const offered = sheet?.items.filter(({ mine }) => !mine) ?? [];
    const due = wantedBy(judge).filter(({ question }) => !sheet || question === sheet.question.id);
    expect(offered.map(({ answer }) => answer)).toEqual(due.map(({ answer }) => answer));
    for (const [at, item] of due.entries()) {
      item.id = offered[at].id;
      if (below(4) > 0) await give(judge, item, anyLabel());
    }
    if (sheet) await leave(judge, sheet.question.id);
  }

  /** A change of mind, an undo, or the label of a judge who was offline. */
  async function labelUnasked() {
    const known = items.filter(({ id, decision }) => id && !decision);
    if (known.length === 0) return;
    const judge = below(3);
    const item = pick(known);
    await give(judge, item, item.labels.has(judge) && below(2) === 0 ? null : anyLabel());
    await leave(judge, item.question);
  }

  async function replaceModelLabels() {
    const some = [...new Set([pick(items), pick(items), pick(items)])];
    for (const item of some) item.ofModel = anyLabel();
    await importLabels(campaign, modelTable(rowsOf(some)));
  }

  async function switchOver() {
    isOn = !isOn || below(2) === 0;
    await ok(setJudging(campaign, { second: isOn ? MODEL : null }));
  }

  async function adjudicate() {
    const item = items.find((one) => one.verdict(isOn) === 'disputed');
    if (!item) return;
    item.decision = anyLabel();
    await ok(campaign.label(adjudicator, item, item.decision, {}, 'adjudication'));
  }

  async function reopen() {
    const question = pick(QUESTIONS);
    await ok(admin.post(`${judging}/questions/${question}/reopening`, { reason: 'To try again.' }));
    for (const item of items.filter((one) => one.question === question)) {
      Object.assign(item, { decision: undefined, labels: new Map() });
    }
  }

  async function setJudgeAside() {
    const judge = below(3);
    const listed = (await campaign.progress()).judges.find(({ login }) => login === judges[judge].user.login);
    if (!listed) return;
    await ok(admin.post(`${judging}/judges/${listed.id}/exclusion`, { reason: 'Careless.' }));
    await ok(admin.delete(`${judging}/judges/${listed.id}/exclusion`));
    for (const item of items) item.labels.delete(judge);
  }

  async function checkRemaining() {
    const judge = below(3);
    expect((await ok(judges[judge].get(judging))).remaining).toBe(wantedBy(judge).length);
  }

  async function checkFigures() {
    const count = (isOne: (item: Item) => boolean) => items.filter(isOne).length;
    const audited = items.filter((one) => one.audited && one.firstAgrees && one.labels.size === 2);
    const differing = audited.filter(
      ({ labels }) => new Set([...labels.values()].map(({ label }) => label)).size === 2,
    );
    const verdicts = count((one) => one.restsOnModel(isOn));
    stepsOnModel += Number(verdicts > 0);
    expect(await campaign.progress()).toMatchObject({
      awaiting: count((one) => one.verdict(isOn) === 'awaiting'),
      disputed: count((one) => one.verdict(isOn) === 'disputed'),
      second: isOn ? { verdicts, audit: { items: audited.length, differing: differing.length } } : null,
    });
    const firstRight = (id: string) => items.find((one) => one.question === id && one.verdict(isOn) === 'correct');
    const total = QUESTIONS.reduce((sum, id) => sum + 1 / (firstRight(id)?.rank ?? Infinity), 0);
    expect((await campaign.score('zebra')).value).toBeCloseTo(total / QUESTIONS.length, 9);
  }

  const often = [work, work, work, labelUnasked, labelUnasked];
  const actions = [...often, ...often, replaceModelLabels, switchOver, adjudicate, reopen, setJudgeAside];
  for (let step = 0; step < STEPS; step++) {
    await pick(actions)();
    // Before the counts are updated a judge's figures come from the pool, and afterwards from the counts.
    await checkRemaining();
    await checkFigures();
    await checkRemaining();
  }
  expect(stepsOnModel).toBeGreaterThan(STEPS / 5);
  expect(await verificationFailure(campaign)).toBeNull();
}

for (const seed of SEEDS) {
  testWithAll(`a model as second judge follows the manual through random steps (seed ${seed})`, () =>
    followModel(seed),
  );
}
