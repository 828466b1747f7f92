import type { Reusability } from '../../../evaluation/analysis/reliability.js';
import { sum } from '../../../evaluation/collections.js';
import type { TaskSetup } from '../../../evaluation/rules.js';
import { kendallTau } from '../../../evaluation/statistics/correlation.js';
import { type Item, itemKeyer } from '../item.js';
import { entersUnit, type QaResponse, type QaTask } from '../scoring/judged.js';
import { mainSeries } from './main-scores.js';

/** Tells the team that alone gave an item, if only one did. `keyOf` decides which items are the same. */
export function soleTeams(
  { runs }: QaTask,
  teamOf: (run: string) => string,
  keyOf: (item: Item) => string,
): (item: Item) => string | undefined {
  const owners = new Map<string, string | undefined>();
  for (const run of runs) {
    const team = teamOf(run.id);
    for (const { units } of [...run.byQuestion.values()].flat()) {
      for (const { item } of Object.values(units)) {
        const key = item && keyOf(item);
        if (key !== null) owners.set(key, owners.has(key) && owners.get(key) !== team ? undefined : team);
      }
    }
  }
  return (item) => owners.get(keyOf(item));
}

/** What each run would have scored had its team not taken part: what only that team gave is then unjudged. */
export function reusabilityOf(task: QaTask, setup: TaskSetup, teamOf: (run: string) => string): Reusability[] {
  const soleTeamOf = soleTeams(task, teamOf, itemKeyer(task.questions.map(({ question }) => question)));
  return mainSeries(task.questions, setup.rules).flatMap(({ unit, measure, scoreOf }) => {
    const isShared = ({ units: { [unit]: outcome } }: QaResponse): boolean =>
      !outcome?.item || soleTeamOf(outcome.item) === undefined;
    const runs = task.runs
      .filter((run) => entersUnit(run, unit))
      .map(({ id, byQuestion }) => ({
        id,
        official: scoreOf((question) => byQuestion.get(question)),
        leftOut: scoreOf((question) => byQuestion.get(question)?.filter(isShared)),
      }));
    if (runs.length === 0) return [];
    const drops = runs.map(({ official, leftOut }) => official - leftOut);
    const tau = kendallTau(runs.map(({ official, leftOut }) => [official, leftOut]));
    return { unit, measure, runs, meanDrop: sum(drops, Number) / runs.length, largestDrop: Math.max(...drops), tau };
  });
}
