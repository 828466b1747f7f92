import { type TestCampaign, tsv } from './campaign.js';
import { type Client, ok } from './client.js';

export const modelsPath = ({ task }: TestCampaign) => `${task}/judging/models`;

export const sendLabels = (campaign: TestCampaign, table: string, client: Client = campaign.server.admin) =>
  client.upload(`${modelsPath(campaign)}/file`, 'labels.tsv', table);

export const modelsIn = (campaign: TestCampaign) => ok(campaign.server.admin.get(modelsPath(campaign)));

export const reportOf = (campaign: TestCampaign) => ok(campaign.server.admin.get(`${modelsPath(campaign)}/report`));

export const rowsIn = (text: string | Buffer) =>
  String(text)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Each question has the answer `right` from the run `good`, and `wrong` from the run `poor`. */
export const RIVERS = ['Q1', 'Q2', 'Q3', 'Q4'];

const HEADER = ['question', 'answer', 'judge', 'role', 'label', 'reason'];
const runOf = (answer: string) => tsv(['question', 'answer'], ...RIVERS.map((id) => [id, answer]));

/** The judges settle all but Q4's `wrong`, on which they differ. */
export const BY_PEOPLE = RIVERS.flatMap((id) =>
  ['j1', 'j2'].flatMap((judge) => [
    [id, 'right', judge, 'judge', 'correct', ''],
    [id, 'wrong', judge, 'judge', id === 'Q4' && judge === 'j2' ? 'correct' : 'incorrect', ''],
  ]),
);

/** It refuses Q1's `right`, and accepts `wrong` on Q2, Q3 and Q4. */
export const BY_MODEL = RIVERS.flatMap((id) => [
  [id, 'right', 'bot', 'model', id === 'Q1' ? 'incorrect' : 'correct', `markreason ${id} right`],
  [id, 'wrong', 'bot', 'model', id === 'Q1' ? 'incorrect' : 'correct', `markreason ${id} wrong`],
]);

export const labelTable = (rows: string[][]) => tsv(HEADER, ...rows);

export const RIVER_FILES = {
  'questions.tsv': tsv(['id', 'type', 'text'], ...RIVERS.map((id) => [id, 'factual', `River ${id}?`])),
  'good.tsv': runOf('right'),
  'poor.tsv': runOf('wrong'),
};

/** For `TestCampaign.create`. */
export function rivers(rows: string[][], task: object = {}) {
  const runs = ['good', 'poor'].map((name) => ({ team: name, file: `${name}.tsv` }));
  const judgments = rows.length > 0 ? 'judgments.tsv' : undefined;
  return {
    task: { corpus: undefined, runs, judgments, ...task },
    files: { ...RIVER_FILES, 'judgments.tsv': labelTable(rows) },
  };
}
