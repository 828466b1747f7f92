import { spawnSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { describe, expect, test } from '@jest/globals';
import ExcelJS from 'exceljs';
import { LOIRE, run, SEINE, zip } from '../support/campaign.js';
import { ok } from '../support/client.js';
import { judged, second } from '../support/judged-campaign.js';
import { findProgram, testIf } from '../support/requirements.js';
import { useSharedServer } from '../support/server.js';
import { editRows, readWorkbook } from '../support/workbook.js';

const server = useSharedServer();
const HOLLAND = ['Q2', 1, 'D2', 'Holland', 'the Netherlands'];
const FORMULA = ['Q4', 1, 'D3', '=1+1', 'He wrote: Les Misérables'];
const POOL = { secretteam: run(LOIRE, second(SEINE), HOLLAND, FORMULA) };

async function exported(task: object = { units: ['answer'] }, request = {}) {
  const { campaign, judges } = await judged(server, POOL, task);
  const [judge] = judges;
  const offline = `${campaign.task}/judging/offline`;
  const reply = await judge.post(`${offline}/workbook`, request);
  expect(reply.status).toBe(200);
  const send = (file: Buffer | string, client = judge) => client.upload(`${offline}/labels`, 'filled.xlsx', file);
  const mine = async (question: string) =>
    (await ok(judge.get(`${campaign.task}/judging/questions/${question}`))).items;
  return { campaign, judges, judge, offline, file: reply.bytes, send, mine };
}

const labelling = (labels: object) => (rows) => rows.map((row) => ({ ...row, Label: labels[row.Answer] }));
const places = ({ problems }) => problems.map(({ file, line, column, code }) => `${file} ${line} ${column} ${code}`);

describe('the export', () => {
  test('has all that it takes to judge, as text, and nothing of teams or other judges', async () => {
    const { campaign, judges } = await judged(server, POOL, { units: ['answer', 'passage'] });
    await campaign.judgeAll(judges[1], () => ({ label: 'incorrect', comment: 'secretcomment' }));
    const { bytes } = await judges[0].post(`${campaign.task}/judging/offline/workbook`, { language: 'fr' });
    const sheets = await readWorkbook(bytes);
    const rows = sheets['Éléments'];
    expect(rows.map((row) => `${row['À juger']} ${row['Réponse'] ?? row.Passage}`).slice(0, 4)).toEqual([
      'réponse Loire',
      `passage ${LOIRE[4]}`,
      'réponse Seine',
      `passage ${SEINE[4]}`,
    ]);
    expect(rows[2]).toMatchObject({
      Question: 'Q1. What is the longest river in France?',
      'Réponses connues': 'Loire',
      'Dans le document': 'The Loire is the longest river in France. The Seine flows through Paris.',
    });
    expect(rows[4].Question).toContain('(liste, 3 réponses attendues)');
    expect(rows[6]).toMatchObject({ Réponse: '=1+1', 'Dans le document': expect.stringContaining('ne figure pas') });
    expect(rows.filter((row) => row.Jugement)).toEqual([]);
    expect(sheets['Documents'].map((row) => row.Document)).toEqual(['D1', 'D2', 'D3']);
    expect(JSON.stringify(sheets)).not.toContain('secret');

    const items = (await new ExcelJS.Workbook().xlsx.load(bytes)).getWorksheet('Éléments');
    expect(items.getCell('G9').dataValidation.formulae).toEqual([
      'OFFSET(Listes!$A$2,0,MATCH($D2,Listes!$1:$1,0)-1,4)',
    ]);
    expect(sheets['Listes'].map((row) => row.passage)).toEqual(['correct', 'incorrect', undefined, undefined]);
  });

  test('reserves the questions asked for, which a visit to the screen does not give away', async () => {
    const { campaign, judges, file, offline } = await exported(
      { units: ['answer'], judging: { judges: 1 } },
      { questions: 1, days: 3 },
    );
    expect((await readWorkbook(file))['Items'].map((row) => row.Answer)).toEqual(['Loire', 'Seine']);
    await ok(judges[0].delete(`${campaign.task}/judging/questions/Q1/lease`));
    const rest = await judges[1].post(`${offline}/workbook`, {});
    expect((await readWorkbook(rest.bytes))['Items'].map((row) => row.Answer)).toEqual(['Holland', '=1+1']);
    expect((await judges[2].post(`${offline}/workbook`, {})).body.code).toBe('nothing-to-judge');
    const notAJudge = await campaign.join('adjudicator');
    expect((await server.admin.post(`${offline}/judges/${notAJudge.user.id}/workbook`, {})).status).toBe(404);
  });
});

describe('the import', () => {
  test('survives sorting, counts empty rows, and changes nothing the second time', async () => {
    const { campaign, judge, file, send, mine, offline } = await exported();
    const filled = await editRows(file, 'Items', (rows) =>
      labelling({ Loire: ' Non justifie', Holland: 'correct', '=1+1': 'incorrect' })(rows)
        .map((row) => (row.Answer === 'Holland' ? { ...row, Class: 'Netherlands', Comment: 42 } : row))
        .reverse(),
    );
    const byOrganizer = server.admin.upload(`${offline}/judges/${judge.user.id}/labels`, 'filled.xlsx', filled);
    expect(await ok(byOrganizer)).toEqual({ saved: 3, unchanged: 0, uncounted: 0, empty: 1, problems: [] });
    expect(await mine('Q2')).toMatchObject([{ mine: { label: 'correct', class: 'Netherlands', comment: '42' } }]);
    const [loire] = await mine('Q1');
    expect(loire.mine.label).toBe('unsupported');

    await ok(campaign.label(judge, loire, 'inexact'));
    expect(await ok(send(filled))).toMatchObject({ saved: 0, unchanged: 3, empty: 1 });
    expect((await mine('Q1'))[0].mine.label).toBe('inexact');

    const changed = await ok(send(await editRows(file, 'Items', labelling({ Loire: 'correct' }))));
    expect(places(changed)).toEqual(['Items 2 Label replaces-label']);
    expect((await mine('Q1'))[0].mine.label).toBe('correct');
  });

  testIf(findProgram('soffice'), 'LibreOffice')('survives a save by LibreOffice', async () => {
    const { file, send } = await exported();
    const folder = await mkdtemp(`${tmpdir()}/palmares-workbook-`);
    try {
      await writeFile(
        `${folder}/a.xlsx`,
        await editRows(file, 'Items', labelling({ Seine: 'incorrect', '=1+1': 'inexact' })),
      );
      const options = [`-env:UserInstallation=file://${folder}/profile`, '--headless', '--outdir', 'saved'];
      spawnSync('soffice', ['--convert-to', 'xlsx', ...options, 'a.xlsx'], { cwd: folder });
      const receipt = await ok(send(await readFile(`${folder}/saved/a.xlsx`)));
      expect(receipt).toEqual({ saved: 2, unchanged: 0, uncounted: 0, empty: 2, problems: [] });
    } finally {
      await rm(folder, { recursive: true });
    }
  });

  test('reports every error by sheet and row, and then stores nothing', async () => {
    const { campaign, judge, file, send } = await exported({ units: ['answer', 'passage'] });
    const reply = await send(
      await editRows(file, 'Items', (rows) => [
        { ...rows[0], Label: 'correct?' },
        { ...rows[1], Label: 'inexact' },
        { ...rows[2], Label: 'correct', 'Item id': 'abc' },
        { ...rows[3], Label: 'correct', 'Item id': null },
        { ...rows[4], Label: 'correct' },
        { ...rows[4], Label: 'incorrect' },
        { ...rows[2], Label: 'correct', 'Item id': rows[6]['Item id'] },
        { ...rows[7], Label: 'incorrect', Comment: 'x'.repeat(2001) },
      ]),
    );
    expect(reply.status).toBe(422);
    expect(places(reply.body)).toEqual([
      'Items 2 Label unknown-label',
      'Items 3 Label label-not-for-unit',
      'Items 4 Item id unknown-id',
      'Items 5 Item id missing-id',
      'Items 7 Item id repeated-row',
      'Items 8 Answer altered-row',
      'Items 9 Comment too-long',
    ]);
    expect((await ok(judge.get(`${campaign.task}/judging`))).labelled).toBe(0);
  });

  test("refuses another judge's workbook, another task's, and what is none", async () => {
    const here = await exported();
    const there = await exported();
    const code = async (reply) => (await reply).body.problems[0].code;
    expect(await code(here.send(here.file, here.judges[1]))).toBe('other-judge');
    expect(await code(here.send(there.file))).toBe('other-task');
    expect(await code(here.send('id,label'))).toBe('not-a-workbook');
    expect(await code(here.send(await zip({ 'a.txt': 'a' })))).toBe('not-a-workbook');
    expect(await code(here.send(await editRows(here.file, 'Instructions', () => [])))).toBe('no-reference');
  });

  test('tells which items have gone to others, and counts the rest', async () => {
    const { campaign, judges, file, send } = await exported({ units: ['answer'], judging: { judges: 1 } });
    const { id } = (await campaign.progress()).judges.find(({ name }) => name === judges[0].user.name);
    await ok(server.admin.delete(`${campaign.task}/judging/judges/${id}/leases`));
    await campaign.claim(judges[1]);
    const filled = await editRows(file, 'Items', labelling({ Loire: 'correct', Holland: 'incorrect' }));
    const receipt = await ok(send(filled));
    expect(receipt).toMatchObject({ saved: 1, uncounted: 1, empty: 2 });
    expect(places(receipt)).toEqual(['Items 2 Label item-gone']);
    expect(await ok(send(filled))).toMatchObject({ saved: 0, unchanged: 1, uncounted: 1 });

    await ok(judges[1].delete(`${campaign.task}/judging/questions/Q1/lease`));
    expect(await ok(send(filled))).toMatchObject({ saved: 1, uncounted: 0 });
  });
});
