import { expect } from '@jest/globals';
import { jsonLines, tsv } from '../support/campaign.js';
import { ok } from '../support/client.js';
import {
  documentOf,
  documentsOf,
  externalCampaign,
  idsIn,
  uploadCited,
  verificationFailure,
} from '../support/external-corpus.js';
import { testWithAll } from '../support/only-with-all.js';
import { useSharedServer } from '../support/server.js';

const server = useSharedServer();

const QUESTIONS = ['T1', 'T2'];
const SENTENCES = ['It is cold.', 'It is far.'];
const DOCUMENTS = Array.from({ length: 9 }, (_, at) => `D${at}`);
const STEPS = 36;

interface Citation {
  question: string;
  sentence: string;
  document: string;
  hasCopy: boolean;
}

const itemOf = ({ question, sentence, document }: Citation) => [question, sentence, document].join('|');
const sorted = (texts: Iterable<string>) => [...new Set(texts)].sort();

/** What the manual says, without a database. */
class Model {
  runs = new Map<string, Citation[]>();
  uploaded = new Set<string>();
  missing = new Set<string>();
  judged = new Set<string>();
  showsCopies = true;

  get cited() {
    return [...this.runs.values()].flat();
  }

  get open() {
    return this.cited.filter((citation) => !this.judged.has(itemOf(citation)));
  }

  get waiting() {
    return this.open.filter((one) => this.readFor(one) === null);
  }

  readFor(citation: Citation) {
    if (this.uploaded.has(citation.document)) return documentOf(citation.document).text;
    const hasCopy = this.cited.some((other) => other.hasCopy && itemOf(other) === itemOf(citation));
    if (this.showsCopies && hasCopy) return 'a copy';
    return this.missing.has(citation.document) ? 'nothing' : null;
  }

  isJudged(document: string) {
    return [...this.judged].some((item) => item.endsWith(`|${document}`));
  }

  upload(id: string) {
    if (!this.cited.some(({ document }) => document === id) || (this.missing.has(id) && this.isJudged(id))) return;
    this.missing.delete(id);
    this.uploaded.add(id);
  }
}

function runOf(citations: Citation[]) {
  const lineOf = (question: string) => {
    const own = citations.filter((one) => one.question === question);
    const answer = own.map(({ sentence, document }) => ({ text: sentence, citations: [document] }));
    const copies = own.filter(({ hasCopy }) => hasCopy).map(({ document }) => [document, 'a copy']);
    return { topic_id: question, answer, documents: Object.fromEntries(copies) };
  };
  return jsonLines(...QUESTIONS.map(lineOf));
}

async function followModel(seed: number) {
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const pick = <One>(all: One[]) => all[below(all.length)];
  const campaign = await externalCampaign(server, {
    task: { kind: 'longform', settings: { run_documents: 'shown' } },
    files: { 'questions.tsv': tsv(['id', 'text'], ...QUESTIONS.map((id) => [id, `What about ${id}?`])) },
  });
  const { admin } = server;
  const team = await campaign.join('participant', 'Lutece');
  const judge = await campaign.join('judge');
  const model = new Model();
  const runIds = new Map<string, string>();

  async function submit() {
    const citations = QUESTIONS.flatMap((question) => {
      const copied = DOCUMENTS.filter(() => below(3) === 0);
      const documents = SENTENCES.map(() => pick(DOCUMENTS));
      return documents.map((document, at) => ({
        question,
        sentence: SENTENCES[at],
        document,
        hasCopy: copied.includes(document),
      }));
    });
    const name = pick(['a', 'b']);
    const { id, status } = await campaign.submit(team, `${name}.jsonl`, runOf(citations));
    expect(status).toBe('accepted');
    runIds.set(name, id);
    model.runs.set(name, citations);
  }
  async function withdraw() {
    const name = pick(['a', 'b']);
    if (model.runs.delete(name)) await ok(team.delete(`${campaign.task}/runs/${runIds.get(name)}`));
  }
  async function upload() {
    const ids = sorted([pick(DOCUMENTS), pick(DOCUMENTS)]);
    expect((await uploadCited(campaign, documentsOf(...ids))).state).toBe('done');
    for (const id of ids) model.upload(id);
  }
  async function declare() {
    const ids = model.waiting.slice(0, 1).map(({ document }) => document);
    await ok(admin.post(`${campaign.task}/corpus/missing`, { ids }));
    for (const id of ids) model.missing.add(id);
  }
  async function undeclare() {
    await ok(admin.delete(`${campaign.task}/corpus/missing`));
    model.missing = new Set([...model.missing].filter((id) => model.isJudged(id)));
  }
  async function switchCopies() {
    model.showsCopies = !model.showsCopies;
    const settings = { run_documents: model.showsCopies ? 'shown' : 'hidden' };
    await ok(admin.patch(campaign.task, { rules: { settings }, confirm: true }));
  }
  async function judgeAll() {
    const free = model.open.filter((one) => model.readFor(one) !== null);
    const seen = [];
    for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
      for (const item of sheet.items.filter(({ mine }) => !mine)) {
        const read = sheet.documents.find(({ id }) => id === item.read);
        const document = item.source === 'run' ? read.title : item.read;
        seen.push([sheet.question.id, item.statement, document, read?.text ?? 'nothing'].join('|'));
        await ok(campaign.label(judge, item, undefined, { grade: 'none' }));
      }
    }
    expect(seen.sort()).toEqual(sorted(free.map((one) => `${itemOf(one)}|${model.readFor(one)}`)));
    for (const one of free) model.judged.add(itemOf(one));
  }

  const actions = [submit, submit, submit, withdraw, upload, declare, undeclare, switchCopies, judgeAll, judgeAll];
  for (let step = 0; step < STEPS; step++) {
    await pick(actions)();
    // Some changes pile up before the counts are updated.
    if (below(3) === 0) continue;
    expect(await idsIn(campaign)).toEqual(sorted(model.waiting.map(({ document }) => document)));
    expect(await campaign.progress()).toMatchObject({
      awaiting: sorted(model.open.map(itemOf)).length,
      waitingForDocuments: sorted(model.waiting.map(itemOf)).length,
    });
  }
  await judgeAll();
  expect(await idsIn(campaign, 'missing')).toEqual(sorted(model.missing));
  expect(await verificationFailure(campaign)).toBeNull();
}

for (const seed of (process.env.MODEL_SEEDS ?? '1').split(',')) {
  testWithAll(`runs, uploads and labels in any order leave the right items waiting (seed ${seed})`, () =>
    followModel(7919 * Number(seed)),
  );
}
