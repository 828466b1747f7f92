import { posix } from 'node:path';
import { Injectable } from '@nestjs/common';
import { Corpora } from '../corpora/corpora.service.js';
import type { Language } from '../evaluation/language.js';
import type { RunResponse } from '../evaluation/model.js';
import type { TaskFile } from '../formats/campaign-file.js';
import type { ReadingHints } from '../formats/reading.js';
import { type JudgmentFile, mapGroups, readJudgmentFile } from '../judging/judgment-file.js';
import { kindOf } from '../kinds/index.js';
import { namesInTables, renameRuns } from '../kinds/judgment-table.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { Spooled } from '../platform/files/spool.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import { found, Refusal } from '../platform/refusal.js';
import type { CheckedRun } from '../runs/runs.service.js';
import type { ReadFolder } from './folder-reader.service.js';
import type { FolderTaskDefinition } from './merge/definition.js';
import { digestOf } from './merge/fields.js';
import type { MergedCampaign } from './merge/merge-campaign.js';

export interface RunPlan {
  checked: Spooled<CheckedRun>;
  team: string;
  baseline: boolean;
  name: string;
  file: StoredFile;
  hints: ReadingHints | null;
}

/** The runs and judgments to bring into a task, read and checked. */
export interface TaskPlan {
  runs: RunPlan[];
  judgments: JudgmentFile | null;
}

const bringsNothing = ({ runs, judgments }: FolderTaskDefinition): boolean => runs.length === 0 && judgments === null;

/** All that the checks depend on. */
function basisOf({ slug, settings, questions, runs, judgments }: FolderTaskDefinition, language: Language): string {
  const { kind, rules, corpus, externalCorpus } = settings;
  return digestOf([slug, language, kind, rules, corpus, externalCorpus, questions, runs, judgments]);
}

/** By `basisOf`. The checks are slow, so they are made before the transaction, while the campaign can still be edited. */
export type CampaignPlan = Map<string, TaskPlan>;

/** For the task as it is about to be written. */
export function planFor(plan: CampaignPlan, task: FolderTaskDefinition, language: Language): TaskPlan {
  if (bringsNothing(task)) return { runs: [], judgments: null };
  const checked = plan.get(basisOf(task, language));
  if (checked) return checked;
  throw new Refusal(409, 'campaign-changed', {
    en: `Task "${task.slug}" was edited while the folder was being read; nothing was changed. Apply it again.`,
    fr: `La tâche « ${task.slug} » a été modifiée pendant la lecture du dossier ; rien n’a changé. Appliquez-le à nouveau.`,
  });
}

/** The task may have other runs of the same names than its folder. */
function fullNames(runs: TaskFile['runs']): Map<string, string> {
  const pairs = namesInTables(runs).flatMap((names, at) => {
    const full = runs[at]?.baseline ? runs[at].name : (names.at(-1) ?? '');
    return names.map((name) => [name, full] as const);
  });
  return new Map(pairs);
}

/** Checks a folder's new runs and judgments against the tasks as they will be once merged. */
@Injectable()
export class CampaignPlanner {
  constructor(
    private readonly corpora: Corpora,
    private readonly files: FileStore,
  ) {}

  async plan(read: ReadFolder, { settings: { language }, tasks }: MergedCampaign): Promise<CampaignPlan> {
    const plan: CampaignPlan = new Map();
    for (const task of tasks) {
      if (bringsNothing(task) || read.task(task.slug).isBroken) continue;
      plan.set(basisOf(task, language), await this.planTask(read, task, language));
    }
    return plan;
  }

  private async planTask(read: ReadFolder, task: FolderTaskDefinition, language: Language): Promise<TaskPlan> {
    const { file } = read.task(task.slug);
    const { settings, questions } = task;
    const kind = kindOf(settings.kind);
    const hasDocuments = settings.corpus !== null || settings.externalCorpus !== null;
    const setup = { rules: settings.rules, language, hasDocuments };
    const documents = this.corpora.lookup(settings.corpus?.id ?? null);

    const runs: RunPlan[] = [];
    for (const { team, name, file: path, baseline = false } of file.runs) {
      if (!task.runs.some((run) => run.team === team && run.name === name && run.baseline === baseline)) continue;
      const source = await read.open(path);
      const checked = await kind.checkRun(source, { setup, questions, documents });
      const stored = await this.files.stage({ name: posix.basename(path), open: () => source.open() });
      read.files.push(stored);
      read.problems.push(...checked.problems);
      const hints = source.hints ?? null;
      runs.push({ checked: await read.spool.put(checked), team, baseline, name, file: stored, hints });
    }
    if (task.judgments === null || file.judgments === null) return { runs, judgments: null };

    const runNames = namesInTables(file.runs);
    // A run that the task already has was not read above, and its problems were reported when it came.
    const responsesOf = async (name: string): Promise<RunResponse[]> => {
      const run = found(file.runs[runNames.findIndex((names) => names.includes(name))]);
      return (await kind.checkRun(await read.open(run.file), { setup, questions, documents: null })).responses;
    };
    const context = { setup, questions, runs: runNames.flat(), responsesOf };
    const { judgments, problems } = await readJudgmentFile(kind, await read.open(file.judgments), context, read.spool);
    read.problems.push(...problems);
    const names = fullNames(file.runs);
    return { runs, judgments: mapGroups(judgments, (group) => renameRuns(group, names)) };
  }
}
