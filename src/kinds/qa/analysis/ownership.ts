import type { QaTask } from '../scoring/judged.js';
import type { Item } from '../item.js';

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
