import { printable } from '../../formats/messages/catalog.js';
import { figure, textTable } from '../offline/text-table.js';
import { CliRefusal, printJson, printLines, say, tell } from '../output.js';
import { clientOf, connect, type Schemas, TASK, unwrap } from './client.js';
import { findTask } from './lookup.js';
import { currentUrl } from './stored-login.js';

export interface BoardOptions {
  task: string;
  json?: boolean;
}

type Board = Schemas['Leaderboard'];
type Scores = Pick<Schemas['LeaderboardRow'], 'values' | 'uppers'>;

/** A public board needs no token. */
async function fetchBoard(campaign: string, task: string): Promise<Board> {
  const params = { path: { campaign, task } };
  const open = await clientOf(currentUrl(), {}).GET('/api/public/{campaign}/tasks/{task}/leaderboard', { params });
  if (open.response.status !== 404) return unwrap(open);
  const api = connect();
  await findTask(api, campaign, task);
  return unwrap(api.GET(`${TASK}/leaderboard`, { params }));
}

function scoreRows(columns: Board['columns'], { values, uppers = values }: Scores): object[] {
  return columns.map(({ unit, measure, questions }, at) => {
    return { unit, measure, subset: 'all', value: values[at], upper: uppers[at], questions };
  });
}

function cellsOf({ values, uppers = values }: Scores): string[] {
  return values.map((value, at) => [...new Set([figure(value), figure(uppers[at] ?? value)])].join('–'));
}

function headersOf(columns: Board['columns']): string[] {
  const hasUnits = new Set(columns.map(({ unit }) => unit)).size > 1;
  return columns.map(({ unit, measure }) => (hasUnits ? `${measure} (${unit})` : measure));
}

/** No line where no model grades the board. */
function graderLines(grader: string | undefined): string[] {
  if (grader === undefined) return [];
  const name = printable(grader);
  return [
    say({
      en: `Graded by the model ${name}, and not by people: these are not the official scores. A range has items that it has not labelled.`,
      fr: `Noté par le modèle ${name}, et non par des personnes : ce ne sont pas les scores officiels. Une fourchette a des éléments qu’il n’a pas jugés.`,
    }),
  ];
}

export async function showLeaderboard(campaign: string, { task, json }: BoardOptions): Promise<void> {
  const { open, columns, rows, grader } = await fetchBoard(campaign, task);
  if (!open) tell({ en: 'This leaderboard is not open yet.', fr: 'Ce classement n’est pas encore ouvert.' });
  if (json) {
    const scores = rows.flatMap((row) => {
      const { rank, team, run, baseline, receivedAt, interval } = row;
      const heading = { task, rank, team, run, baseline, received_at: receivedAt, grader };
      return scoreRows(columns, row).map((score, at) => ({
        ...heading,
        ...score,
        interval: at === 0 ? interval : null,
      }));
    });
    return printJson({ scores, grader });
  }
  if (rows.length === 0)
    return open ? tell({ en: 'No run has a score yet.', fr: 'Aucun run n’a encore de score.' }) : undefined;
  const header = [
    say({ en: 'rank', fr: 'rang' }),
    say({ en: 'team', fr: 'équipe' }),
    'run',
    ...headersOf(columns),
    say({ en: '95% interval', fr: 'intervalle à 95 %' }),
  ];
  const lines = rows.map((row) => [
    String(row.rank ?? '–'),
    row.baseline ? say({ en: '(baseline)', fr: '(référence)' }) : row.team,
    row.run,
    ...cellsOf(row),
    row.interval?.map((bound) => figure(bound)).join('–') ?? '',
  ]);
  printLines(textTable([header, ...lines]).replace(/\n$/, ''), ...graderLines(grader));
}

/** What `submit` adds to a receipt where the run is on a board, or uploads are limited. */
export function boardLines(own: Schemas['OwnLeaderboardRuns'], runId: string): string[] {
  const { columns, runs, left, grader } = own;
  const run = runs.find(({ id }) => id === runId);
  const cells = run && run.values[0] !== null ? cellsOf(run) : [];
  const lines = cells.map((cell, at) => `${headersOf(columns)[at]}: ${cell}`);
  if (lines.length > 0) lines.push(...graderLines(grader));
  if (!left) return lines;
  const allowance = say({
    en: `Uploads left: ${left.today} today, ${left.inTotal} in all`,
    fr: `Dépôts restants : ${left.today} aujourd’hui, ${left.inTotal} en tout`,
  });
  return [...lines, allowance];
}

export interface ChoiceOptions extends BoardOptions {
  campaign: string;
  latest?: boolean;
}

/** With no name and no `latest`, it only lists the team's runs. */
export async function chooseRuns(names: string[], { campaign, task, latest, json }: ChoiceOptions): Promise<void> {
  const api = connect();
  const params = { path: { campaign, task } };
  await findTask(api, campaign, task);
  const read = (): Promise<Schemas['OwnLeaderboardRuns']> => unwrap(api.GET(`${TASK}/leaderboard/own`, { params }));
  if (names.length > 0 || latest) {
    const { runs } = await read();
    const ids = names.map((name) => runs.find((run) => run.name === name.normalize('NFC'))?.id ?? refuseName(name));
    await unwrap(api.PUT(`${TASK}/official-runs`, { params, body: { runs: ids } }));
  }
  const { columns, runs, grader } = await read();
  if (json) {
    const listed = runs.map((run) => {
      return {
        run: run.name,
        official: run.standing === 'official',
        chosen: run.chosen,
        scores: scoreRows(columns, run),
      };
    });
    return printJson({ runs: listed, grader });
  }
  if (runs.length === 0) {
    return tell({
      en: 'Your team has no run on a leaderboard of this task.',
      fr: 'Votre équipe n’a aucun run dans un classement en direct de cette tâche.',
    });
  }
  const official = say({ en: 'official', fr: 'officiel' });
  const lines = runs.map((run) => [run.name, ...cellsOf(run), run.standing === 'official' ? official : '']);
  printLines(textTable([['run', ...headersOf(columns), ''], ...lines]).trimEnd(), ...graderLines(grader));
}

function refuseName(name: string): never {
  throw new CliRefusal({
    en: `Your team has no run "${name}" on this leaderboard. Give no name to list its runs.`,
    fr: `Votre équipe n’a pas de run « ${name} » dans ce classement. Ne donnez aucun nom pour voir la liste de ses runs.`,
  });
}
