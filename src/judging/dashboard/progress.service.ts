import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import { ratio } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { measureLabelled } from '../../evaluation/statistics/agreement.js';
import { kindOf } from '../../kinds/index.js';
import { oneRow } from '../../platform/database/sql.js';
import { Assignments } from '../assignments.service.js';
import { countLateLabels } from '../late-labels.service.js';
import { agreementGroups, comparisonsOf, creditedOn } from './agreement-groups.js';
import type { JudgeProgress, Progress } from './dashboard.dto.js';
import { loadActivity, loadRoster, visibilityOf } from './roster.js';
import { countStates, onEachScale, type TalliedItem, Tallies } from './tallies.service.js';
import { depthOptions, forecast, labelsNeeded } from './workload.js';

type Output = Pick<JudgeProgress, 'labels' | 'mix'>;

function noOutput(scales: readonly Scale[]): Output {
  const categories = scales.flatMap((scale) => scale.categories);
  return { labels: 0, mix: Object.fromEntries(categories.map(({ value }) => [value, 0])) };
}

function outputByJudge(
  items: readonly TalliedItem[],
  scales: readonly Scale[],
  inMix: (item: TalliedItem) => boolean,
): Map<string, Output> {
  const outputs = new Map<string, Output>();
  for (const item of items) {
    for (const judge of item.judges) {
      const output = outputs.get(judge) ?? noOutput(scales);
      outputs.set(judge, output);
      output.labels++;
      if (!inMix(item)) continue;
      for (const labels of item.categories.values()) {
        const label = labels.get(judge);
        if (label !== undefined && Object.hasOwn(output.mix, label)) output.mix[label] = (output.mix[label] ?? 0) + 1;
      }
    }
  }
  return outputs;
}

@Injectable()
export class JudgingProgress {
  constructor(
    private readonly dataSource: DataSource,
    private readonly tallies: Tallies,
    private readonly assignments: Assignments,
  ) {}

  async of(scope: TaskScope): Promise<Progress> {
    const { manager } = this.dataSource;
    const { task, now } = scope;
    const { judging } = task.rules;
    const scales = kindOf(task.kind).itemType?.scales(task.rules) ?? [];
    const tallies = await this.tallies.of(scope);
    const roster = await loadRoster(manager, scope);
    const activities = await loadActivity(manager, scope);
    const held = await this.assignments.held(task);

    const items = tallies.flatMap((tally) => tally.items);
    const states = countStates(items);
    const needed = labelsNeeded(
      items.filter(({ live }) => live),
      judging.judges,
    );
    const outlook = forecast(activities, needed, now);
    const { counts } = visibilityOf(scope, roster);
    const visible = onEachScale(items.filter(counts));
    const outputs = outputByJudge(items, scales, counts);
    const names = new Map(roster.map(({ id, name }) => [id, name]));
    return {
      ...states,
      labelsNeeded: needed,
      lateLabels: await countLateLabels(manager, task),
      forSpecialists:
        judging.specialists === 0
          ? null
          : { toJudge: await this.leftToSpecialists(scope), toAdjudicate: states.disputed },
      forecast: task.judgingEnded ? { ...outlook, finishAt: null } : outlook,
      depths: depthOptions(task, items, outlook.secondsPerLabel),
      judges: roster
        .map((judge) => {
          const activity = activities.find((one) => one.judge === judge.id);
          const secondsPerItem = activity ? ratio(activity.seconds, activity.timed) : null;
          return {
            ...judge,
            ...(outputs.get(judge.id) ?? noOutput(scales)),
            held: held.get(judge.id) ?? 0,
            secondsPerItem,
          };
        })
        .filter((judge) => judge.labels + judge.held > 0 || judge.excluded !== null),
      agreement: measureLabelled(
        visible,
        scales.map((scale) => ({ id: scale.id, credited: creditedOn(scale) })),
      ).map((row) => ({
        ...row,
        judges: row.judges?.map((id) => names.get(id) ?? id).sort(),
      })),
      groups: agreementGroups(comparisonsOf(visible, [...names.keys()]), scales),
    };
  }

  /** The items that lack a label, and have all those that other judges may give. */
  private async leftToSpecialists({ task }: TaskScope): Promise<number> {
    const { judges, specialists, specialistsFor } = task.rules.judging;
    if (specialistsFor !== 'all') return 0;
    const { items } = await oneRow<{ items: number }>(
      this.dataSource.manager,
      `SELECT count(*)::integer AS items FROM (
         SELECT FROM items i JOIN questions q ON q.task_id = i.task_id AND q.id = i.question
         LEFT JOIN assignments a ON a.item_id = i.id AND a.done
         WHERE i.task_id = $1 AND i.needs_judges AND q.withdrawn IS NULL GROUP BY i.id
         HAVING count(a.item_id) < $2 AND count(*) FILTER (WHERE NOT a.specialist) >= $3) AS waiting`,
      [task.id, judges, judges - specialists],
    );
    return items;
  }
}
