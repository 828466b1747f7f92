import { randomUUID } from 'node:crypto';
import type { TestCampaign } from './campaign.js';
import { type Client, ok } from './client.js';

/** Grades whatever comes, until nothing does. Returns the items seen, each with its question and the text that was read. */
export async function gradeAll(campaign: TestCampaign, judge: Client, decide: (item) => string) {
  const seen = [];
  for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
    const textOf = (id: string) => sheet.documents.find((document) => document.id === id)?.text;
    const open = sheet.items.filter(({ mine }) => !mine);
    const items = open.map((item) => ({ ...item, question: sheet.question.id, text: textOf(item.read) }));
    const labels = items.map((item) => ({ id: randomUUID(), item: item.id, grade: decide(item) }));
    await ok(judge.post(`${campaign.task}/judging/labels`, { labels }));
    seen.push(...items);
  }
  return seen;
}
