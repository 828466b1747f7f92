import type { EntityManager } from 'typeorm';
import type { TaskRef } from '../../campaigns/task.entity.js';
import { groupBy } from '../../evaluation/collections.js';
import type { BaseItem } from '../../evaluation/judging.js';
import type { Localized } from '../../evaluation/language.js';
import type { ModelLabel } from '../../evaluation/model-labels.js';
import { fieldsIn } from '../../kinds/item-type.js';
import { renameRuns } from '../../kinds/judgment-table.js';
import { found } from '../../platform/refusal.js';
import { questionsOf } from '../../questions/questions.store.js';
import { itemTypeOf } from '../item-types.js';
import type { JudgmentFile } from '../judgment-file.js';
import { canonical, type MayUndo, runIdsByName, wordsOf } from '../judgment-import.js';
import { findModel, lockModels, saveModelLabels } from './model-labels.js';
import { loadModelLabels } from './model-labels.store.js';

export interface ImportedLabels {
  /** Those that were new or different. */
  labels: number;
  /** The names under which the table's labels are kept. */
  models: string[];
}

export function describeImport({ labels, models }: ImportedLabels): Localized {
  const names = models.join(', ');
  return {
    en: `Models’ labels imported: ${labels} (${names})`,
    fr: `Jugements de modèles importés : ${labels} (${names})`,
  };
}

/** A label of the table that would take the place of another, with both in words. */
interface Replacement {
  label: ModelLabel;
  stored: string;
  given: string;
}

const byVersion = (labels: readonly ModelLabel[]): ModelLabel[][] => [
  ...groupBy(labels, ({ model, prompt }) => JSON.stringify([model, prompt])).values(),
];

/** The labels are of one version. Where a table may give part of a value, each is merged with the stored one. */
async function compareWithStored(
  manager: EntityManager,
  ref: TaskRef,
  labels: readonly ModelLabel[],
): Promise<{ harmless: ModelLabel[]; replacing: Replacement[] }> {
  const { name, stored } = await findModel(manager, ref, found(labels[0]));
  if (!stored) return { harmless: [...labels], replacing: [] };
  const type = itemTypeOf(ref.task);
  const ids = [...new Set(labels.map(({ item }) => item.question))];
  const questions = new Map((await questionsOf(manager, ref.task, ids)).map((one) => [one.id, one]));
  const keyOf = (item: BaseItem): string => type.identity(item, found(questions.get(item.question)));
  const valueOf = (label: ModelLabel): object => fieldsIn(type.form.value, label);
  const textOf = (label: ModelLabel): string =>
    `${name}, ${[label.item.question, type.textOf(label.item)].join(' ').trim()}: ${wordsOf(valueOf(label)).join(', ')}`;
  const merge = (first: ModelLabel, last: ModelLabel): ModelLabel => ({
    ...last,
    ...type.merge?.(valueOf(first), valueOf(last)),
  });

  const before = new Map((await loadModelLabels(manager, ref.task, ids, name)).map((one) => [keyOf(one.item), one]));
  const harmless: ModelLabel[] = [];
  const replacing: Replacement[] = [];
  for (const [key, given] of new Map(labels.map((one) => [keyOf(one.item), one]))) {
    const earlier = before.get(key);
    const label = earlier ? merge(earlier, given) : given;
    // They agree on all that both give if it does not matter which comes first.
    const differs = earlier && canonical(valueOf(label)) !== canonical(valueOf(merge(given, earlier)));
    if (earlier && differs) replacing.push({ label, stored: textOf(earlier), given: textOf(label) });
    else harmless.push(label);
  }
  return { harmless, replacing };
}

/** Saves the models' labels of a table. `mayUndo` is asked once, about all those that differ from stored ones. */
export async function importModelLabels(
  manager: EntityManager,
  asked: TaskRef,
  file: JudgmentFile,
  mayUndo: MayUndo,
): Promise<ImportedLabels> {
  if (file.counts.modelLabels === 0) return { labels: 0, models: [] };
  const ref = await lockModels(manager, asked);
  const runIds = await runIdsByName(manager, ref);
  const names = new Set<string>();
  let count = 0;
  const save = async (labels: readonly ModelLabel[]): Promise<void> => {
    for (const own of byVersion(labels)) {
      const { name, changed } = await saveModelLabels(manager, ref, found(own[0]), own);
      names.add(name);
      count += changed;
    }
  };

  const waiting: Replacement[][] = [];
  for await (const group of file.modelGroups()) {
    for (const own of byVersion(renameRuns(group, runIds))) {
      const { harmless, replacing } = await compareWithStored(manager, ref, own);
      await save(harmless);
      if (replacing.length > 0) waiting.push(replacing);
    }
  }
  const texts = (side: 'stored' | 'given'): string[] => waiting.flat().map((one) => one[side]);
  if (waiting.length > 0 && mayUndo(texts('stored'), texts('given'))) {
    for (const some of waiting) await save(some.map(({ label }) => label));
  }
  return { labels: count, models: [...names].sort() };
}
