import { type FolderOptions, jsonLines, TestCampaign } from './campaign.js';
import { ok } from './client.js';
import type { TestServer } from './server.js';

export const CORPUS_NAME = 'Segments, at https://example.org/segments';

/** The options of a folder whose task has an external corpus, and one judge for each item. */
export function externalFolder({ task, ...options }: FolderOptions = {}): FolderOptions {
  return { ...options, task: { corpus: undefined, external_corpus: CORPUS_NAME, judging: { judges: 1 }, ...task } };
}

export const externalCampaign = (server: TestServer, options?: FolderOptions) =>
  TestCampaign.create(server, externalFolder(options));

export const documentOf = (id: string) => ({ id, text: `The text of ${id}.` });
export const documentsOf = (...ids: string[]) => jsonLines(...ids.map(documentOf));

/** The job, once it has ended. */
export async function uploadCited({ server, task }: TestCampaign, content: string, fields = {}) {
  const { job } = await ok(server.admin.upload(`${task}/corpus/cited/file`, 'cited.jsonl', content, fields));
  return server.admin.finished(job);
}

export async function idsIn({ server, task }: TestCampaign, list = 'needed') {
  const { status, text } = await server.admin.get(`${task}/corpus/needed/file?list=${list}`);
  if (status !== 200) throw new Error(text);
  return text.split('\n').slice(0, -1);
}

/** Null when the stored rows are what the judgments give. */
export async function verificationFailure({ server, task }: TestCampaign) {
  const { job } = await ok(server.admin.post(`${task}/verification`, {}));
  return (await server.admin.finished(job)).failure;
}
