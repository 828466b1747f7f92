import type { Task } from '../../campaigns/task.entity.js';
import { sum } from '../../evaluation/collections.js';
import { typesJudgedWhole } from '../item-types.js';
import { isWithinDepth } from '../task-pool.js';
import type { DepthOption, Forecast } from './dashboard.dto.js';
import type { TalliedItem } from './tallies.service.js';

/** Below this many labels, a pace or a daily rate is chance. */
const ENOUGH_LABELS = 20;
const DAY_MS = 86_400_000;

/** One judge's work on the screen. `recent` and `recentSince` cover the last seven days. */
export interface Activity {
  judge: string;
  seconds: number;
  timed: number;
  recent: number;
  recentSince: Date | null;
}

export function labelsNeeded(items: readonly TalliedItem[], judges: number): number {
  return sum(items, (item) => (item.state === 'awaiting' ? Math.max(0, judges - item.judges.length) : 0));
}

const hoursFor = (labels: number, pace: number | null): number | null =>
  pace === null ? null : (labels * pace) / 3600;

export function forecast(activities: readonly Activity[], needed: number, now: Date): Forecast {
  const timed = sum(activities, (one) => one.timed);
  const secondsPerLabel = timed < ENOUGH_LABELS ? null : sum(activities, (one) => one.seconds) / timed;
  const recent = sum(activities, (one) => one.recent);
  const since = Math.min(...activities.map(({ recentSince }) => (recentSince ?? now).getTime()));
  // A day that has begun counts whole: nobody keeps up their first hour around the clock.
  const days = Math.max(1, Math.ceil((now.getTime() - since) / DAY_MS));
  const labelsPerDay = recent < ENOUGH_LABELS ? null : recent / days;
  const finish = labelsPerDay === null || needed === 0 ? null : now.getTime() + (needed / labelsPerDay) * DAY_MS;
  return {
    secondsPerLabel,
    hoursLeft: hoursFor(needed, secondsPerLabel),
    labelsPerDay,
    finishAt: finish === null ? null : new Date(finish).toISOString(),
  };
}

/** Every depth that leaves a rank out, the current one, and last the whole pool. */
export function depthOptions(task: Task, items: readonly TalliedItem[], pace: number | null): DepthOption[] {
  const { judges } = task.rules.judging;
  const current = task.judgingDepth;
  const whole = typesJudgedWhole(task);
  const ranked = items.filter(({ type }) => !whole.includes(type));
  const deepest = ranked.reduce((most, { bestRank }) => Math.max(most, bestRank ?? 0), 1);
  const depths = Array.from({ length: deepest - 1 }, (_, index) => index + 1);
  if (current !== null && current >= deepest) depths.push(current);
  const unsettled = items.filter(({ state, bestRank }) => state !== 'settled' && bestRank !== null);
  const open = unsettled.filter(({ state }) => state === 'awaiting');
  const everything = labelsNeeded(open, judges);
  return [...depths, null].map((depth) => {
    const isJudged = ({ bestRank, type }: TalliedItem): boolean => isWithinDepth(bestRank, depth, whole.includes(type));
    const kept = open.filter(isJudged);
    const needed = labelsNeeded(kept, judges);
    return {
      depth,
      labelsNeeded: needed,
      itemsSaved: open.length - kept.length,
      labelsSaved: everything - needed,
      hoursSaved: hoursFor(everything - needed, pace),
      widestRange: depth === null || unsettled.every(isJudged) ? 0 : 1 / (depth + 1),
    };
  });
}
