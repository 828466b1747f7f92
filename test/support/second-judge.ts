import { createHash } from 'node:crypto';
import { type FolderOptions, jsonLines, TestCampaign, tsv } from './campaign.js';
import { ok } from './client.js';
import type { TestServer } from './server.js';

export const MODEL = 'grader-7b';

const sha256 = (text: string) => createHash('sha256').update(text);

/** The draw that the manual describes, for an answer in lower case that cites no document. */
export function isAudited(question: string, answer: string) {
  const item = sha256(JSON.stringify([question, 'answer', null, answer, null])).digest('base64');
  return sha256(`audit 1 ${item}`).digest().readUInt32BE() / 2 ** 32 < 0.1;
}

/** `word`, with the first number that puts it in the audit of the question, or out of it. */
export function answerOn(question: string, word: string, audited = false) {
  for (let number = 1; ; number++) if (isAudited(question, `${word} ${number}`) === audited) return `${word} ${number}`;
}

export interface Answer {
  question: string;
  answer: string;
  /** The model's, if it gave one. */
  label?: string;
  class?: string;
}

export const modelTable = (answers: readonly Answer[]) =>
  jsonLines(
    ...answers
      .filter(({ label }) => label)
      .map((row) => ({ ...row, role: 'model', judge: MODEL, comment: `secret reason on ${row.answer}` })),
  );

export const importLabels = ({ server, task }: TestCampaign, table: string) =>
  ok(server.admin.upload(`${task}/judging/file`, 'model.jsonl', table));

export const setJudging = ({ server, task }: TestCampaign, judging: object, confirm = true) =>
  server.admin.patch(task, { rules: { judging }, confirm });

/** One run, `zebra`, gives these answers in their order. A question whose id starts with L is a list. */
export function folderOf(answers: readonly Answer[], judging: object = { second: MODEL }): FolderOptions {
  const ids = [...new Set(answers.map(({ question }) => question))];
  const ranked = ids.flatMap((id) =>
    answers.filter(({ question }) => question === id).map(({ answer }, at) => [id, at + 1, answer]),
  );
  const questions = ids.map((id) => [id, id.startsWith('L') ? 'list' : 'factual', `What is ${id}?`]);
  const table = modelTable(answers);
  return {
    task: {
      corpus: undefined,
      judging,
      runs: [{ team: 'north', file: 'zebra.tsv' }],
      judgments: table ? 'model.jsonl' : undefined,
    },
    files: {
      'questions.tsv': tsv(['id', 'type', 'text'], ...questions),
      'zebra.tsv': tsv(['question', 'rank', 'answer'], ...ranked),
      'model.jsonl': table,
    },
  };
}

export async function secondedCampaign(server: TestServer, answers: readonly Answer[], judging?: object) {
  const campaign = await TestCampaign.create(server, folderOf(answers, judging));
  await campaign.close();
  return campaign;
}
