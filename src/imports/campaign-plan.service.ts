import { text } from 'node:stream/consumers';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { Corpora } from '../corpora/corpora.service.js';
import { GaugedSource } from '../corpora/gauged-source.js';
import type { Ballot } from '../evaluation/ballots.js';
import type { Localized } from '../evaluation/language.js';
import type { Judgment, Question } from '../evaluation/model.js';
import type { CampaignFile, TaskFile } from '../formats/campaign-file.js';
import { hasErrors, type Problem } from '../formats/problem.js';
import { type Folder, sha256Of, type Source } from '../formats/source.js';
import { kindOf } from '../kinds/index.js';
import { namesInVotes, readJudged, readTaskQuestions } from '../kinds/task-files.js';
import { FileStore } from '../platform/files/file-store.service.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { found } from '../platform/refusal.js';
import { Images } from '../questions/images.service.js';
import { type NewRanking, ProvidedDocuments } from '../questions/provided/provided-documents.service.js';
import { Run } from '../runs/run.entity.js';
import type { CheckedRun } from '../runs/runs.service.js';

export interface RunPlan extends CheckedRun {
  team: string;
  baseline: boolean;
  name: string;
  file: StoredFile;
}

export interface TaskPlan {
  file: TaskFile;
  guidelines: string;
  licence: string;
  corpusId: string | null;
  questions: Question[];
  provided: NewRanking | null;
  runs: RunPlan[];
  judgments: Judgment[];
  /** They call runs and judges by name. */
  ballots: Ballot[];
  images: StoredFile | null;
}

/** A folder, read and checked. Its corpora and run files are staged in the database, where nobody sees them yet. */
export interface CampaignPlan {
  campaign: CampaignFile;
  tasks: TaskPlan[];
  problems: Problem[];
  /** By the checksum of their file. */
  corpora: Map<string, string>;
  files: StoredFile[];
}

const reading = ({ name }: Source): Localized => ({ en: `Reading ${name}`, fr: `Lecture de ${name}` });

/** The task may have other runs of the same names than its folder. */
function withTeams(ballots: readonly Ballot[], runs: TaskFile['runs']): Ballot[] {
  const names = namesInVotes(runs);
  const inFull = (name: string): string => {
    const at = names.findIndex((own) => own.includes(name));
    return (runs[at]?.baseline ? runs[at].name : names[at]?.at(-1)) ?? name;
  };
  return ballots.map((ballot) => ({ ...ballot, runs: ballot.runs.map(inFull) }));
}

@Injectable()
export class CampaignPlanner {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly files: FileStore,
    private readonly provided: ProvidedDocuments,
    private readonly images: Images,
  ) {}

  /** Fills the plan in place, so that the caller can `discard` it whatever happens. */
  async fill(plan: CampaignPlan, folder: Folder, existing: Task[], report: ReportProgress): Promise<void> {
    for (const { corpusId } of existing) {
      if (corpusId) plan.corpora.set((await this.corpora.get(corpusId)).sha256, corpusId);
    }
    const open = async (path: string): Promise<Source> => {
      const source = found(await folder.file(path));
      report({ step: reading(source), done: plan.tasks.length, total: plan.campaign.tasks.length });
      return source;
    };
    for (const file of plan.campaign.tasks) {
      const stored = existing.find(({ slug }) => slug === file.id);
      plan.tasks.push(await this.planTask(plan, file, stored, open, report));
    }
  }

  /** Deletes whatever was staged and not put to use. */
  async discard(plan: CampaignPlan): Promise<void> {
    for (const id of plan.corpora.values()) await this.corpora.discardIfUnused(id);
    for (const file of plan.files) await this.files.discard(file);
  }

  private async planTask(
    plan: CampaignPlan,
    file: TaskFile,
    current: Task | undefined,
    open: (path: string) => Promise<Source>,
    report: ReportProgress,
  ): Promise<TaskPlan> {
    const known = plan.problems.length;
    let corpusId = file.corpus === null ? null : await this.corpusOf(plan, await open(file.corpus), report);
    if (corpusId && current && (await this.corpora.haveSameDocuments(corpusId, current.corpusId))) {
      corpusId = current.corpusId;
    }
    const kind = kindOf(file.kind);
    const setup = { rules: file.rules, language: plan.campaign.language, hasDocuments: corpusId !== null };
    const { questions, problems } =
      file.questions === null
        ? { questions: [], problems: [] }
        : await readTaskQuestions(
            kind,
            await open(file.questions),
            setup,
            file.concepts ? await open(file.concepts) : null,
          );
    plan.problems.push(...problems);
    const markdown = async (path: string | null): Promise<string> =>
      path === null ? '' : (await text(await (await open(path)).open())).replaceAll('\0', '');
    const task: TaskPlan = {
      file,
      guidelines: await markdown(file.guidelines),
      licence: await markdown(file.licence),
      corpusId,
      questions,
      provided: null,
      runs: [],
      judgments: [],
      ballots: [],
      images: null,
    };
    // Runs checked against a broken corpus or question file would only echo its problems.
    if (hasErrors(plan.problems.slice(known))) return task;

    if (file.providedDocuments !== null) {
      const fileName = file.providedDocuments;
      const read = await this.provided.read(this.dataSource.manager, await open(fileName), questions, corpusId);
      plan.problems.push(...read.problems);
      if (corpusId !== null) task.provided = { ranking: read.ranking, questions, corpusId, fileName };
    }
    if (file.images && kind.imageColumn) {
      const staged = await this.images.stage(kind.id, await open(file.images), questions);
      plan.files.push((task.images = staged.file));
      plan.problems.push(...staged.problems);
    }
    for (const { team, name, file: path, baseline = false } of file.runs) {
      const source = await open(path);
      if (current && (await this.isLive(current, baseline ? { baseline } : { name: team, baseline }, name, source)))
        continue;
      const checked = await kind.checkRun(source, { setup, questions, documents: this.corpora.lookup(corpusId) });
      const stored = await this.files.stage({ name: path.replace(/^.*\//, ''), open: () => source.open() });
      plan.files.push(stored);
      plan.problems.push(...checked.problems);
      task.runs.push({ ...checked, team, baseline, name, file: stored });
    }
    if (file.judgments !== null) {
      const read = await readJudged(kind, await open(file.judgments), {
        setup,
        questions,
        runs: namesInVotes(file.runs).flat(),
      });
      plan.problems.push(...read.problems);
      task.judgments = read.judgments;
      task.ballots = withTeams(read.ballots, file.runs);
    }
    return task;
  }

  /** A run that the task has already accepted is not checked again, under rules that may have changed since. */
  private async isLive(
    task: Task,
    team: { name?: string; baseline: boolean },
    name: string,
    source: Source,
  ): Promise<boolean> {
    const file = { sha256: await sha256Of(source) };
    return this.dataSource.manager.existsBy(Run, {
      taskId: task.id,
      name,
      status: 'accepted',
      team,
      file,
    });
  }

  private async corpusOf(plan: CampaignPlan, source: Source, report: ReportProgress): Promise<string> {
    const file = new GaugedSource(source);
    const sha256 = await file.sha256();
    const known = plan.corpora.get(sha256);
    if (known) return known;
    const { corpus, problems } = await this.corpora.stage(file, report);
    plan.corpora.set(sha256, corpus.id);
    plan.problems.push(...problems);
    return corpus.id;
  }
}
