import { randomInt, randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { Client, eventually, ok } from './client.js';
import type { TestServer } from './server.js';

const { stringify } = globalThis.requireUnsandboxed('yaml');

export const PASSWORD = 'a long enough password';

export const tsv = (...rows: (string | number)[][]) => rows.map((row) => `${row.join('\t')}\n`).join('');
export const jsonLines = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();

export const RUN_HEADER = ['question', 'rank', 'document', 'answer', 'passage'];
export const run = (...rows: (string | number)[][]) => tsv(RUN_HEADER, ...rows);

export const CORPUS = jsonLines(
  { id: 'D1', title: 'Rivers', text: 'The Loire is the longest river in France. The Seine flows through Paris.' },
  {
    id: 'D2',
    title: 'Benelux',
    text: 'The Benelux joins Belgium, the Netherlands and Luxembourg. Denmark is not in it.',
  },
  { id: 'D3', title: 'Besançon', text: 'Victor Hugo was born in Besançon in 1802. He wrote Les Misérables.' },
);

export const QUESTIONS = tsv(
  ['id', 'type', 'text', 'expected_count', 'answers'],
  ['Q1', 'factual', 'What is the longest river in France?', '', 'Loire'],
  ['Q2', 'list', 'Which three countries form the Benelux?', 3, 'Belgium|Netherlands|Luxembourg'],
  ['Q3', 'yesno', 'Was Victor Hugo born in Besançon?', '', 'yes'],
  ['Q4', 'definition', 'Who was Victor Hugo?', '', 'a writer'],
);

export const LOIRE = ['Q1', 1, 'D1', 'Loire', 'The Loire is the longest river in France'];
export const SEINE = ['Q1', 1, 'D1', 'Seine', 'The Seine flows through Paris'];

export function zip(files: Record<string, string | Buffer>) {
  const archive = new ZipFile();
  for (const [path, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), path);
  archive.end();
  return buffer(archive.outputStream);
}

export interface FolderOptions {
  /** Merged into the task `main`, which is open by default. */
  task?: object;
  moreTasks?: object[];
  campaign?: object;
  files?: Record<string, string | Buffer>;
  /** By default, whatever the import asks is agreed to. */
  confirm?: boolean;
}

export function campaignFolder(id: string, { task, moreTasks = [], campaign, files }: FolderOptions = {}) {
  const main = {
    id: 'main',
    corpus: 'corpus.jsonl',
    questions: 'questions.tsv',
    schedule: { questions: '2020-01-01 09:00' },
  };
  return {
    'campaign.yaml': stringify({ format: 1, id, ...campaign, tasks: [{ ...main, ...task }, ...moreTasks] }),
    'corpus.jsonl': CORPUS,
    'questions.tsv': QUESTIONS,
    ...files,
  };
}

/** Far from that of any other file, which may share the server. */
let serial = randomInt(100_000, 1_000_000) * 1000;

/** A campaign on a test server, with shortcuts for what people do in it. */
export class TestCampaign {
  readonly path: string;
  /** The path of the task `main`. */
  readonly task: string;

  constructor(
    readonly server: TestServer,
    readonly id = `campaign-${++serial}`,
    task = 'main',
  ) {
    this.path = `/api/campaigns/${id}`;
    this.task = `${this.path}/tasks/${task}`;
  }

  static async create(server: TestServer, options: FolderOptions = {}) {
    const campaign = new TestCampaign(server);
    const job = await campaign.apply(options);
    if (job.state !== 'done') throw new Error(`The import failed: ${JSON.stringify(job)}`);
    return campaign;
  }

  /** The import's job, once it has ended. */
  async apply(options: FolderOptions = {}, organizer = this.server.admin) {
    const archive = await zip(campaignFolder(this.id, options));
    const fields = { confirm: String(options.confirm ?? true) };
    return organizer.finished((await ok(organizer.upload('/api/imports', 'campaign.zip', archive, fields))).job);
  }

  async invitation(role: string, team?: string, name = role): Promise<{ link: string; token: string }> {
    const { link } = await ok(this.server.admin.post(`${this.path}/invitations`, { name, role, team }));
    return { link, token: link.split('#')[1] };
  }

  /** A new account with that role, signed in. */
  async join(role: string, team?: string) {
    const login = `${role}-${++serial}`;
    const { token } = await this.invitation(role, team, login);
    const client = new Client(this.server.url);
    await ok(client.post('/api/invitations/accept', { token, account: { login, name: login, password: PASSWORD } }));
    return client;
  }

  async addRole(client: Client, role: string, team?: string) {
    const { token } = await this.invitation(role, team);
    await ok(client.post('/api/invitations/accept', { token, confirm: true }));
  }

  /** The run, once checked. */
  async submit(client: Client, name: string, content: string | Buffer, fields: Record<string, string> = {}) {
    return this.checked(client, (await ok(client.upload(`${this.task}/runs`, name, content, fields))).id);
  }

  checked(client: Client, runId: string) {
    return eventually(
      () => ok(client.get(`${this.task}/runs/${runId}`)),
      ({ status }) => status !== 'checking',
    );
  }

  close() {
    return ok(this.server.admin.post(`${this.task}/close`));
  }

  claim(judge: Client) {
    return ok(judge.post(`${this.task}/judging/claim`, {}));
  }

  label(client: Client, item: { id: string }, label: string, more: object = {}, route = 'judging') {
    return client.post(`${this.task}/${route}/labels`, {
      labels: [{ id: randomUUID(), item: item.id, label, ...more }],
    });
  }

  /** Labels whatever comes, until nothing does. Returns the items seen. */
  async judgeAll(judge: Client, decide: (item, question) => string | { label: string; class?: string }) {
    const seen = [];
    for (let { sheet } = await this.claim(judge); sheet; { sheet } = await this.claim(judge)) {
      const items = sheet.items.filter((item) => !item.mine);
      const labels = items.map((item) => {
        const decision = decide(item, sheet.question);
        return { id: randomUUID(), item: item.id, ...(typeof decision === 'string' ? { label: decision } : decision) };
      });
      await ok(judge.post(`${this.task}/judging/labels`, { labels }));
      seen.push(...items);
    }
    return seen;
  }

  progress() {
    return ok(this.server.admin.get(`${this.task}/judging/progress`));
  }

  /** One live score of a run, over all questions. */
  async score(runName: string, measure = 'mrr', unit = 'answer', client = this.server.admin) {
    const { tasks } = await ok(client.get(`${this.path}/results?task=${this.task.split('/').at(-1)}`));
    const { scores } = tasks[0].runs.find(({ name }) => name === runName);
    return scores.find((score) => score.measure === measure && score.unit === unit && score.subset === 'all');
  }
}
