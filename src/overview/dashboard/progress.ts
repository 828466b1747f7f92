import type { EntityManager } from 'typeorm';
import type { TaskScope } from '../../campaigns/scope.js';
import type { Task } from '../../campaigns/task.entity.js';
import { ratio, sum } from '../../evaluation/collections.js';
import type { Scale } from '../../evaluation/judging.js';
import { countHeld } from '../../judging/assignments.store.js';
import { type Count, countAwaited, recentLabels, totalsOf } from '../../judging/counts/counts.store.js';
import { type LabelPattern, patternsIn, seatsIn, stagesIn, workIn } from '../../judging/counts/keys.js';
import { countLateLabels } from '../../judging/late-labels.js';
import { firstAgreementIn, secondJudgingIn } from '../../judging/second/second-counts.js';
import { agreementOn } from '../../kinds/agreement.js';
import { kindOf } from '../../kinds/index.js';
import { agreementGroups, comparisonsOf, itemsIn } from './agreement-groups.js';
import type { JudgeProgress, Progress } from './dashboard.dto.js';
import { loadRoster, visibilityOf } from './roster.js';
import { countStates, depthOptions, forecast, labelsNeeded } from './workload.js';

export type Figures = Omit<Progress, 'updating'>;

/** Gives how often a judge gave each category. */
function mixesOf(patterns: readonly LabelPattern[], scales: readonly Scale[]): (judge: string) => JudgeProgress['mix'] {
  const given = new Map<string, number>();
  for (const { labels, count } of patterns) {
    for (const [judge, category] of labels) {
      const name = `${judge} ${category}`;
      given.set(name, (given.get(name) ?? 0) + count);
    }
  }
  const categories = scales.flatMap((scale) => scale.categories);
  return (judge) => Object.fromEntries(categories.map(({ value }) => [value, given.get(`${judge} ${value}`) ?? 0]));
}

/** The items that lack a label, and have all those that other judges may give. */
function leftToSpecialists(task: Task, totals: readonly Count[]): number {
  const { judges, specialists: reserved, specialistsFor } = task.rules.judging;
  if (specialistsFor !== 'all') return 0;
  return itemsIn(
    seatsIn(totals).filter(({ labels, specialists }) => labels < judges && labels - specialists >= judges - reserved),
  );
}

export async function progressOf(manager: EntityManager, scope: TaskScope): Promise<Figures> {
  const { task, now } = scope;
  const { judging } = task.rules;
  const scales = kindOf(task.kind).itemType?.scales(task.rules) ?? [];
  const totals = await totalsOf(manager, task.id, ['stage', 'seats', 'labels', 'work', 'second']);
  const roster = await loadRoster(manager, scope);
  const held = await countHeld(manager, task);

  const stages = stagesIn(totals);
  const states = countStates(stages);
  const live = stages.filter((stage) => stage.live);
  const spared = firstAgreementIn(totals) ?? 0;
  const needed = labelsNeeded(live, judging.judges, spared);
  const work = workIn(totals);
  const activity = {
    seconds: sum(roster, ({ id }) => work(id, 'milliseconds')) / 1000,
    timed: sum(roster, ({ id }) => work(id, 'timed')),
    recent: await recentLabels(manager, task.id),
  };
  const outlook = forecast(activity, needed, now);
  const visible = patternsIn(totals).filter(visibilityOf(scope, roster).counts);
  const mixOf = mixesOf(visible, scales);
  const names = new Map(roster.map(({ id, name }) => [id, name]));
  return {
    ...states,
    waitingForDocuments: task.externalCorpus === null ? 0 : (await countAwaited(manager, task.id)).items,
    labelsNeeded: needed,
    lateLabels: await countLateLabels(manager, task),
    forSpecialists:
      judging.specialists === 0 ? null : { toJudge: leftToSpecialists(task, totals), toAdjudicate: states.disputed },
    forecast: task.judgingEnded ? { ...outlook, finishAt: null } : outlook,
    depths: depthOptions(task, stages, outlook.secondsPerLabel, spared),
    second: secondJudgingIn(task, totals),
    judges: roster
      .map((judge) => ({
        ...judge,
        labels: work(judge.id, 'labels'),
        mix: mixOf(judge.id),
        held: held.get(judge.id) ?? 0,
        secondsPerItem: ratio(work(judge.id, 'milliseconds') / 1000, work(judge.id, 'timed')),
      }))
      .filter((judge) => judge.labels + judge.held > 0 || judge.excluded !== null),
    agreement: agreementOn(scales, visible).map((row) => ({
      ...row,
      judges: row.judges?.map((id) => names.get(id) ?? id).sort(),
    })),
    groups: agreementGroups(comparisonsOf(visible, [...names.keys()]), scales),
  };
}
