import { withRunIds } from '../../evaluation/result-table.js';
import type { Significance } from '../../evaluation/statistics/significance.js';
import type { Analysis, Detail } from '../task-results.js';

/** The same figures, under the ids that a reader knows the runs by. */
export function showAnalysis<Figures extends Omit<Analysis, 'agreement'>>(
  figures: Figures,
  shownIds: ReadonlyMap<string, string>,
): Figures {
  const idOf = (id: string): string => shownIds.get(id) ?? '';
  const tables: Significance['tables'] = figures.significance.tables.map((table) => ({
    ...table,
    runs: table.runs.filter(({ id }) => shownIds.has(id)).map((run) => ({ ...run, id: idOf(run.id) })),
    pairs: table.pairs.map((pair) => ({ ...pair, a: idOf(pair.a), b: idOf(pair.b) })),
  }));
  // The stored order is that of the names.
  const profiles = figures.profiles
    .filter(({ run }) => shownIds.has(run))
    .map((profile) => ({ ...profile, run: idOf(profile.run) }))
    .sort((a, b) => a.run.localeCompare(b.run));
  return {
    ...figures,
    significance: { ...figures.significance, tables },
    profiles,
    kindTables: figures.kindTables.map((table) => withRunIds(table, idOf)),
  };
}

/** Only the ballots on the runs that are opened, with the other run under the id that the reader knows. */
export function showBallots(detail: Detail, shownIds: ReadonlyMap<string, string>): Detail {
  const questions = detail.questions.map(({ ballots, ...judged }) => ({
    ...judged,
    ballots: ballots
      ?.filter(({ runs }) => runs.some((run) => detail.runs.has(run)) && runs.every((run) => shownIds.has(run)))
      .map((ballot) => ({ ...ballot, runs: ballot.runs.map((run) => shownIds.get(run) ?? '') })),
  }));
  return { ...detail, questions };
}
