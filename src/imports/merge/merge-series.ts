import { withSharedRules } from '../../campaigns/shared-rules.js';
import { Refusal } from '../../platform/refusal.js';
import type { FolderTaskDefinition, TaskDefinition } from './definition.js';

const seriesOf = (task: TaskDefinition | undefined): string | undefined => task?.settings.rules.series;

/**
 * A task that joins a series takes what the series now shares, with the edits that were made on the server. Otherwise
 * its first edit would undo those in the other tasks.
 */
export function joinSeries(
  merged: readonly FolderTaskDefinition[],
  server: readonly TaskDefinition[],
): FolderTaskDefinition[] {
  const stored = new Map(server.map((task) => [task.slug, task]));
  const all = [...merged, ...server.filter(({ slug }) => merged.every((task) => task.slug !== slug))];
  const wasMember = (task: TaskDefinition): boolean => seriesOf(stored.get(task.slug)) === seriesOf(task);
  return merged.map((task) => {
    if (seriesOf(task) === undefined || wasMember(task)) return task;
    const members = all.filter((one) => seriesOf(one) === seriesOf(task));
    const source = members.find(wasMember) ?? members.find(({ slug }) => stored.has(slug)) ?? task;
    const { kind, corpus, externalCorpus, licence, rules } = source.settings;
    if (kind !== task.settings.kind) throw ofAnotherKind(task, source);
    const shared = { corpus, externalCorpus, licence, rules: withSharedRules(task.settings.rules, rules) };
    return { ...task, settings: { ...task.settings, ...shared } };
  });
}

function ofAnotherKind(task: TaskDefinition, { slug, settings: { kind } }: TaskDefinition): Refusal {
  return new Refusal(409, 'edits-do-not-fit', {
    en: `Task "${task.slug}" cannot join the series of "${slug}", whose kind is ${kind}. Give it that kind, or another series. Nothing was changed.`,
    fr: `La tâche « ${task.slug} » ne peut pas rejoindre la série de « ${slug} », dont le genre est ${kind}. Donnez-lui ce genre, ou une autre série. Rien n’a été modifié.`,
  });
}
