import { KIND_IDS, type KindId, type TaskKind } from './kind.js';
import { qa } from './qa/index.js';

export { KIND_IDS, type KindId, type TaskKind } from './kind.js';

const KINDS: Record<KindId, TaskKind> = { qa };

/** Users' input is checked against `KIND_IDS` where it is read, so an unknown id here is a fault of the program. */
export function kindOf(id: string): TaskKind {
  const known = KIND_IDS.find((kindId) => kindId === id);
  if (!known) throw new Error(`Unknown kind of task "${id}". The kinds are: ${KIND_IDS.join(', ')}.`);
  return KINDS[known];
}
