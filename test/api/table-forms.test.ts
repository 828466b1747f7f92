import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import iconv from 'iconv-lite';
import { readJudgments } from '../../src/kinds/qa/read-judgments.js';
import { bufferSource } from '../../src/formats/source.js';
import { TestCampaign } from '../support/campaign.js';
import { palmares } from '../support/cli.js';
import { ok } from '../support/client.js';
import { useSharedServer } from '../support/server.js';
import { delimited, formsOf, xlsx } from '../support/table-forms.js';
import { folderWith } from '../unit/formats/helpers.js';

const server = useSharedServer();

const QUESTIONS = [
  ['id', 'type', 'text', 'answers'],
  ['007', 'factual', 'Où est né Hugo, l’auteur ?', 'Besançon'],
  ['Q2', 'definition', 'Qu’est-ce que "Le Cid" ?', 'une pièce'],
];
const FRENCH_QUESTIONS = [
  ['Numéro', 'Type de question', 'Question', 'Réponses'],
  ...QUESTIONS.slice(1).map((row, at) => row.with(1, ['Factuelle', 'Définition'][at])),
];
const RUN = [
  ['question', 'rank', 'answer', 'score'],
  ['007', 2, 'Besançon, Doubs', 0.5],
  ['007', 1, 'Paris', 0.75],
  ['Q2', 1, 'une "pièce"\nen vers', 1],
];
const FRENCH_RUN = [
  ['QID', 'Rang', 'Réponse', 'Confiance'],
  ...RUN.slice(1).map(([id, rank, answer, score]) => [id, `${rank},0`, answer, String(score).replace('.', ',')]),
];
const JUDGMENTS = [
  ['question', 'answer', 'label'],
  ['007', 'Besançon, Doubs', 'correct'],
  ['007', 'Paris', 'unsupported'],
  ['Q2', 'une "pièce"\nen vers', 'correct'],
];
const FRENCH_JUDGMENTS = [
  ['N° question', 'Réponse', 'Jugement'],
  ...JUDGMENTS.slice(1).map((row, at) => row.with(2, ['Correcte', 'non justifié', '1'][at])),
];
/** Right at rank 2, then at rank 1. */
const MRR = 0.75;

const codes = (problems) => problems.map(({ code }) => code);

function campaignWith(files: object = {}, task: object = {}) {
  return TestCampaign.create(server, {
    task: { corpus: undefined, runs_per_team: 50, judgments: 'judgments.tsv', ...task },
    files: { 'questions.tsv': delimited(QUESTIONS), 'judgments.tsv': delimited(JUDGMENTS), ...files },
  });
}

describe('every form of a table gives the clean file’s result', () => {
  test('runs, offline', async () => {
    const runs = await formsOf(RUN, FRENCH_RUN);
    const cwd = folderWith({
      ...runs,
      'q.xlsx': await xlsx({ Brouillon: QUESTIONS.slice(0, 2), Finales: FRENCH_QUESTIONS }),
      'j.txt': iconv.encode(delimited(FRENCH_JUDGMENTS, ';'), 'macintosh'),
    });
    const options =
      '--questions q.xlsx --judgments j.txt --sheet questions=finales --encoding judgments=macroman --json';
    const { stdout } = await palmares(['score', ...Object.keys(runs), ...options.split(' ')], { cwd });
    const { scores, problems, reading } = JSON.parse(stdout);
    expect(problems).toEqual([]);
    const mrr = scores.filter(({ measure, subset }) => measure === 'mrr' && subset === 'all');
    expect(mrr.map(({ run, value }) => [run, value])).toEqual(
      Object.keys(runs).map((name) => [name.split('.')[0], MRR]),
    );
    expect(reading).toEqual(
      expect.arrayContaining([
        { file: 'q.xlsx', format: 'xlsx', encoding: null, separator: null, sheet: 'Finales' },
        { file: 'j.txt', format: 'csv', encoding: 'macintosh', separator: 'semicolon', sheet: null },
        { file: 'utf16-be.txt', format: 'tsv', encoding: 'utf-16be', separator: 'tab', sheet: null },
      ]),
    );
    const checked = await palmares(['check', 'sheets.xlsx', '--questions', 'q.xlsx', '--sheet', 'questions=Finales'], {
      cwd,
    });
    expect([checked.code, checked.stderr]).toEqual([
      0,
      expect.stringContaining('sheets.xlsx: Read as xlsx, sheet "Données".'),
    ]);
  });

  test('runs, uploaded', async () => {
    const campaign = await campaignWith();
    const team = await campaign.join('participant', 'one');
    const forms = Object.entries(await formsOf(RUN, FRENCH_RUN));
    const reports = await Promise.all(forms.map(([name, content]) => campaign.submit(team, name, content)));
    expect(reports.map(({ name, status, problems }) => [name, status, codes(problems)])).toEqual(
      forms.map(([name]) => [name.split('.')[0], 'accepted', []]),
    );
    expect(reports.find(({ name }) => name === 'french-excel').reading.summary).toBe('Read as CSV, UTF-8, semicolons.');
    const { tasks } = await ok(server.admin.get(`${campaign.path}/results?task=main`));
    const mrrOf = ({ scores }) => scores.find(({ measure, subset }) => measure === 'mrr' && subset === 'all').value;
    expect(tasks[0].runs.map(mrrOf)).toEqual(forms.map(() => MRR));
  });

  test('questions, uploaded', async () => {
    const campaign = await campaignWith();
    for (const [name, content] of Object.entries(await formsOf(QUESTIONS, FRENCH_QUESTIONS))) {
      const report = await ok(server.admin.upload(`${campaign.task}/question-file/preview`, name, content));
      expect([name, report.added, report.changed, report.removed, codes(report.problems)]).toEqual([
        name,
        [],
        [],
        [],
        [],
      ]);
    }
  });

  test('judgments', async () => {
    for (const [name, content] of Object.entries(await formsOf(JUDGMENTS, FRENCH_JUDGMENTS))) {
      const { judgments, problems } = await readJudgments(bufferSource(name, content), null);
      const rows = judgments.map(({ item, label }) => [item.question, item.answer, label]);
      expect([name, rows, codes(problems)]).toEqual([name, JUDGMENTS.slice(1), []]);
    }
  });

  test('lists of people, uploaded', async () => {
    const { path } = await campaignWith();
    const people = [{ name: 'Équipière "1", Paris', email: 'one@example.org', role: 'participant', team: 'Lutèce' }];
    const table = [Object.keys(people[0]), Object.values(people[0])];
    const french = [['Nom', 'Courriel', 'Rôle', 'Équipe'], table[1].with(2, 'Participante')];
    for (const [name, content] of Object.entries(await formsOf(table, french))) {
      const { list } = await ok(server.admin.upload(`${path}/invitations/list/from-file`, name, content));
      const preview = await ok(server.admin.post(`${path}/invitations/list/preview`, { list, role: 'judge' }));
      expect({ file: name, ...preview }).toMatchObject({ file: name, people, problems: [] });
    }
  });
});

test('a run keeps its reading options for its check', async () => {
  const campaign = await campaignWith();
  const team = await (await campaign.join('participant', 'one')).withToken();
  const book = await xlsx({ Essai: RUN.slice(0, 2), Final: RUN });
  expect(codes((await campaign.submit(team, 'book.xlsx', book)).problems)).toEqual(['ambiguous-sheet']);
  const file = join(folderWith({ 'book.xlsx': book }), 'book.xlsx');
  const { code, stderr } = await palmares(
    ['submit', file, '--campaign', campaign.id, '--task', 'main', '--sheet', 'Final'],
    { env: team.env },
  );
  expect([code, stderr]).toEqual([0, expect.stringContaining('sheet "Final"')]);
  expect((await campaign.score('book')).value).toBe(MRR);

  const mac = iconv.encode(delimited(FRENCH_RUN), 'macintosh');
  const check = await ok(team.upload(`${campaign.task}/run-check`, 'mac.txt', mac, { encoding: 'macintosh' }));
  expect(check).toMatchObject({ valid: true, problems: [], reading: { encoding: 'macintosh' } });
});
