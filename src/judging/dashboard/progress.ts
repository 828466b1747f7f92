import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { countEach, ratio } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { measureLabelled } from '../../evaluation/statistics/agreement.js';
import { kindOf } from '../../kinds/index.js';
import { oneRow } from '../../platform/database/sql.js';
import { countHeld } from '../assignments.store.js';
import { countLateLabels } from '../late-labels.js';
import { agreementGroups, comparisonsOf, creditedOn } from './agreement-groups.js';
import type { JudgeProgress, Progress } from './dashboard.dto.js';
import { loadActivity, loadRoster, visibilityOf } from './roster.js';
import { countStates, onEachScale, type QuestionTally, type TalliedItem } from './tallies.service.js';
import { depthOptions, forecast, labelsNeeded } from './workload.js';

/** How often a judge gave each category to these items. */
function mixOf(judge: string, items: readonly TalliedItem[], scales: readonly Scale[]): JudgeProgress['mix'] {
  const given = countEach(items.flatMap((item) => [...item.categories.values()].map((labels) => labels.get(judge))));
  const categories = scales.flatMap((scale) => scale.categories);
  return Object.fromEntries(categories.map(({ value }) => [value, given.get(value) ?? 0]));
}

export async function progressOf(
  manager: EntityManager,
  scope: TaskScope,
  tallies: QuestionTally[],
): Promise<Progress> {
  const { task, now } = scope;
  const { judging } = task.rules;
  const scales = kindOf(task.kind).itemType?.scales(task.rules) ?? [];
  const roster = await loadRoster(manager, scope);
  const activities = await loadActivity(manager, scope);
  const held = await countHeld(manager, task);

  const items = tallies.flatMap((tally) => tally.items);
  const states = countStates(items);
  const live = items.filter((item) => item.live);
  const needed = labelsNeeded(live, judging.judges);
  const outlook = forecast(activities, needed, now);
  const { counts } = visibilityOf(scope, roster);
  const visible = onEachScale(items.filter(counts));
  const names = new Map(roster.map(({ id, name }) => [id, name]));
  const credited = scales.map((scale) => ({ id: scale.id, credited: creditedOn(scale) }));
  const agreement = measureLabelled(visible, credited);
  return {
    ...states,
    labelsNeeded: needed,
    lateLabels: await countLateLabels(manager, task),
    forSpecialists:
      judging.specialists === 0
        ? null
        : { toJudge: await leftToSpecialists(manager, scope), toAdjudicate: states.disputed },
    forecast: task.judgingEnded ? { ...outlook, finishAt: null } : outlook,
    depths: depthOptions(task, items, outlook.secondsPerLabel),
    judges: roster
      .map((judge) => {
        const activity = activities.find((one) => one.judge === judge.id);
        const own = items.filter(({ judges }) => judges.includes(judge.id));
        return {
          ...judge,
          labels: own.length,
          mix: mixOf(judge.id, own.filter(counts), scales),
          held: held.get(judge.id) ?? 0,
          secondsPerItem: activity ? ratio(activity.seconds, activity.timed) : null,
        };
      })
      .filter((judge) => judge.labels + judge.held > 0 || judge.excluded !== null),
    agreement: agreement.map((row) => ({ ...row, judges: row.judges?.map((id) => names.get(id) ?? id).sort() })),
    groups: agreementGroups(comparisonsOf(visible, [...names.keys()]), scales),
  };
}

/** The items that lack a label, and have all those that other judges may give. */
async function leftToSpecialists(manager: EntityManager, { task }: TaskScope): Promise<number> {
  const { judges, specialists, specialistsFor } = task.rules.judging;
  if (specialistsFor !== 'all') return 0;
  const { items } = await oneRow<{ items: number }>(
    manager,
    `SELECT count(*)::integer AS items FROM (
       SELECT FROM items i JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
       LEFT JOIN assignments a ON a.item_id = i.id AND a.done
       WHERE i.task_id = $1 AND i.needs_judges AND q.withdrawn IS NULL GROUP BY i.id
       HAVING count(a.item_id) < $2 AND count(*) FILTER (WHERE NOT a.specialist) >= $3) AS waiting`,
    [task.id, judges, judges - specialists],
  );
  return items;
}
