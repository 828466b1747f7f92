import { withRunIds } from '../../evaluation/result-table.js';
import type { Significance } from '../../evaluation/statistics/significance.js';
import type { Analysis } from '../task-results.js';

/** The same figures, under the ids that a reader knows the runs by. */
export function showAnalysis(figures: Analysis, shownIds: ReadonlyMap<string, string>): Analysis {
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
