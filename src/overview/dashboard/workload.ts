import type { Task } from '../../campaigns/task.entity.js';
import { sum } from '../../evaluation/collections.js';
import type { Stage } from '../../judging/counts/keys.js';
import { isWithinDepth } from '../../judging/task-pool.js';
import { kindOf } from '../../kinds/index.js';
import { itemsIn } from './agreement-groups.js';
import type { DepthOption, Forecast } from './dashboard.dto.js';

/** Below this many labels, a pace or a daily rate is chance. */
const ENOUGH_LABELS = 20;
const DAY_MS = 86_400_000;

/** The judges' work on the screen. */
export interface Activity {
  seconds: number;
  /** How many labels those seconds went into. */
  timed: number;
  /** Over the last seven days. */
  recent: { labels: number; since: Date | null };
}

/** The items that are judged, by the state of their verdicts. */
export function countStates(stages: readonly Stage[]): Record<'items' | Stage['state'], number> {
  const live = stages.filter((stage) => stage.live);
  const inState = (state: Stage['state']): number => itemsIn(live.filter((stage) => stage.state === state));
  return {
    items: itemsIn(live),
    settled: inState('settled'),
    awaiting: inState('awaiting'),
    disputed: inState('disputed'),
  };
}

/** A model as second judge is expected to spare the share `spared` of the second labels that it can. */
export function labelsNeeded(stages: readonly Stage[], judges: number, spared = 0): number {
  const awaiting = stages.filter(({ state }) => state === 'awaiting');
  const lacking = ({ labels, second }: Stage): number => Math.max(0, judges - labels - (second ? spared : 0));
  return Math.round(sum(awaiting, (stage) => stage.count * lacking(stage)));
}

const hoursFor = (labels: number, pace: number | null): number | null =>
  pace === null ? null : (labels * pace) / 3600;

export function forecast({ seconds, timed, recent }: Activity, needed: number, now: Date): Forecast {
  const secondsPerLabel = timed < ENOUGH_LABELS ? null : seconds / timed;
  const since = (recent.since ?? now).getTime();
  // A day that has begun counts whole: nobody keeps up their first hour around the clock.
  const days = Math.max(1, Math.ceil((now.getTime() - since) / DAY_MS));
  const labelsPerDay = recent.labels < ENOUGH_LABELS ? null : recent.labels / days;
  const finish = labelsPerDay === null || needed === 0 ? null : now.getTime() + (needed / labelsPerDay) * DAY_MS;
  return {
    secondsPerLabel,
    hoursLeft: hoursFor(needed, secondsPerLabel),
    labelsPerDay,
    finishAt: finish === null ? null : new Date(finish).toISOString(),
  };
}

/** Every depth that leaves a rank out, the current one, and last the whole pool. */
export function depthOptions(task: Task, stages: readonly Stage[], pace: number | null, spared: number): DepthOption[] {
  const { judges } = task.rules.judging;
  const current = task.judgingDepth;
  const ranked = kindOf(task.kind).itemType?.hasOwnDepth ? [] : stages.filter(({ whole }) => !whole);
  const deepest = ranked.reduce((most, { bestRank }) => Math.max(most, bestRank), 1);
  const depths = Array.from({ length: deepest - 1 }, (_, index) => index + 1);
  if (current !== null && current >= deepest) depths.push(current);
  const unsettled = stages.filter(({ state }) => state !== 'settled');
  const open = unsettled.filter(({ state }) => state === 'awaiting');
  const everything = labelsNeeded(open, judges, spared);
  return [...depths, null].map((depth) => {
    const isJudged = ({ bestRank, whole }: Stage): boolean => isWithinDepth(bestRank, depth, whole);
    const kept = open.filter(isJudged);
    const needed = labelsNeeded(kept, judges, spared);
    return {
      depth,
      labelsNeeded: needed,
      itemsSaved: itemsIn(open) - itemsIn(kept),
      labelsSaved: everything - needed,
      hoursSaved: hoursFor(everything - needed, pace),
      widestRange: depth === null || unsettled.every(isJudged) ? 0 : 1 / (depth + 1),
    };
  });
}
