import { randomUUID } from 'node:crypto';
import { type FolderOptions, jsonLines, type TestCampaign, tsv } from './campaign.js';
import { type Client, ok } from './client.js';

export const NUGGET_HEADER = ['question', 'nugget', 'text', 'importance'];
export const LONGEST = 'The Loire is the longest river of France';
export const ATLANTIC = 'The Loire ends in the Atlantic';

const answer = (question: string, ...sentences: [string, string][]) => ({
  question,
  answer: sentences.map(([text, document]) => ({ text, citations: [document] })),
});

export const LONG_FILES = {
  'questions.tsv': tsv(
    ['id', 'text'],
    ['Q1', 'Tell me about the Loire.'],
    ['Q2', 'Who was Victor Hugo?'],
    ['Q3', 'What is the Benelux?'],
  ),
  'nuggets.tsv': tsv(NUGGET_HEADER, ['Q1', 'n1', LONGEST, 'vital'], ['Q1', 'n2', ATLANTIC, 'okay']),
  'markrun-a.jsonl': jsonLines(
    answer('Q1', ['No river of France is longer than the Loire.', 'D1'], ['It does not flow through Paris.', 'D1']),
    answer('Q2', ['Victor Hugo was born in Besançon in 1802.', 'D3'], ['He wrote Les Misérables.', 'D3']),
  ),
  'markrun-b.jsonl': jsonLines(
    answer('Q1', ['The Loire is a river.', 'D1']),
    answer('Q2', ['Hugo was a French novelist.', 'D3']),
  ),
};

/** A task of long answers with two runs, one judge an item, and nuggets on Q1 alone. */
export function longAnswers(task: object = {}, files: FolderOptions['files'] = {}): FolderOptions {
  return {
    task: {
      kind: 'longform',
      nuggets: 'nuggets.tsv',
      settings: { citations: 'none' },
      judging: { judges: 1 },
      runs: ['a', 'b'].map((name) => ({ team: `markteam-${name}`, file: `markrun-${name}.jsonl` })),
      ...task,
    },
    files: { ...LONG_FILES, ...files },
  };
}

/** Only run a gives a nugget, the first. Returns the nuggets that were asked about, once for each answer. */
export async function judgeNuggets(campaign: TestCampaign, judge: Client) {
  const asked: string[] = [];
  for (let { sheet } = await campaign.claim(judge); sheet; { sheet } = await campaign.claim(judge)) {
    const { documents } = sheet;
    const labels = sheet.items
      .filter(({ mine }) => !mine)
      .map(({ id: item, read, statement }) => {
        asked.push(statement);
        const isGiven = statement.includes(LONGEST) && documents.find(({ id }) => id === read).text.includes('longer');
        return { id: randomUUID(), item, grade: isGiven ? 'full' : 'none' };
      });
    await ok(judge.post(`${campaign.task}/judging/labels`, { labels }));
  }
  return asked.sort();
}

export const sheetPath = (campaign: TestCampaign, question = 'Q1') => `${campaign.task}/nuggets/questions/${question}`;

export async function nuggetsOf(campaign: TestCampaign, question = 'Q1') {
  return (await ok(campaign.server.admin.get(sheetPath(campaign, question)))).nuggets;
}
