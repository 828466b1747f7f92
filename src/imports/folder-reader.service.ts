import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import { Corpora } from '../corpora/corpora.service.js';
import { GaugedSource } from '../corpora/gauged-source.js';
import type { Question } from '../evaluation/model.js';
import type { CampaignFile, TaskFile } from '../formats/campaign-file.js';
import { citesDocuments } from '../formats/campaign/task.js';
import { readExternalValues, type RunValue } from '../formats/external-values.js';
import { readText } from '../formats/lines.js';
import { hasErrors, type Problem } from '../formats/problem.js';
import { ProblemList, reportUnreadable } from '../formats/report.js';
import { type Folder, sha256Of, type Source } from '../formats/source.js';
import { openTaskTables } from '../formats/task-tables.js';
import { kindOf } from '../kinds/index.js';
import { readTaskQuestions } from '../kinds/task-files.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { Spool } from '../platform/files/spool.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import type { ReportProgress } from '../platform/jobs/job-attempt.js';
import { found } from '../platform/refusal.js';
import { Images } from '../questions/images.service.js';
import { type NewRanking, readRankingFile } from '../questions/provided/provided.store.js';
import { teamFilesOf } from '../team-files/team-files.store.js';
import { corpusAttachment, definedFile, fileAttachment, rankingAttachment } from './definitions.js';
import { namedByKey, valuesAttachment } from './folder-values.js';
import { rememberEqualCorpus } from './folders.store.js';
import type {
  CorpusAttachment,
  DefinedFile,
  DefinedRun,
  FolderDefinition,
  FolderTaskDefinition,
} from './merge/definition.js';

export interface ReadTask {
  file: TaskFile;
  definition: FolderTaskDefinition;
  /** Its corpus or its questions have errors. */
  isBroken: boolean;
  provided: NewRanking | null;
  images: StoredFile | null;
  /** Where its cited documents are staged. */
  citedCorpusId: string | null;
  values: RunValue[];
}

/** A folder as it is being read. Its corpora and files are staged in the database, where nobody sees them yet. */
export class ReadFolder {
  readonly tasks: ReadTask[] = [];
  /** By the checksum of their file. */
  readonly corpora = new Map<string, string>();
  readonly files: StoredFile[] = [];
  /** Holds the checked runs and judgments. */
  readonly spool = new Spool();

  constructor(
    private readonly folder: Folder,
    readonly campaign: CampaignFile,
    readonly problems: Problem[],
    readonly report: ReportProgress,
  ) {}

  get definition(): FolderDefinition {
    const { title, description, language, timezone, registration = null, home = {} } = this.campaign;
    const settings = { title, description, language, timezone, registration, home };
    return { settings, tasks: this.tasks.map((task) => task.definition) };
  }

  task(slug: string): ReadTask {
    return found(this.tasks.find(({ file }) => file.id === slug));
  }

  async open(path: string): Promise<Source> {
    const source = found(await this.folder.file(path));
    const step = { en: `Reading ${source.name}`, fr: `Lecture de ${source.name}` };
    this.report({ step, done: this.tasks.length, total: this.campaign.tasks.length });
    return { ...source, inCampaignFolder: true };
  }
}

/** Reads what defines a folder's tasks. Of runs and judgments, it takes only the checksums. */
@Injectable()
export class FolderReader {
  constructor(
    private readonly dataSource: DataSource,
    private readonly corpora: Corpora,
    private readonly files: FileStore,
    private readonly images: Images,
  ) {}

  /** Fills `read` in place, so that the caller can `discard` it whatever happens. */
  async fill(read: ReadFolder, existing: readonly Task[]): Promise<void> {
    for (const { corpusId } of existing) {
      if (corpusId) read.corpora.set((await this.corpora.get(corpusId)).sha256, corpusId);
    }
    for (const file of read.campaign.tasks) {
      const stored = existing.find(({ slug }) => slug === file.id);
      read.tasks.push(await this.readTask(read, file, stored));
    }
  }

  /** Deletes whatever was staged and not put to use. */
  async discard(read: ReadFolder): Promise<void> {
    await read.spool.close();
    for (const id of read.corpora.values()) await this.corpora.discardIfUnused(id);
    for (const file of read.files) await this.files.discard(file);
  }

  private async readTask(read: ReadFolder, file: TaskFile, stored: Task | undefined): Promise<ReadTask> {
    const known = read.problems.length;
    const corpus = file.corpus === null ? null : await this.readCorpus(read, file.corpus, stored?.corpusId ?? null);
    const questions = await readQuestions(read, file);
    // Other files checked against a broken corpus or question file would only repeat its problems.
    const isBroken = hasErrors(read.problems.slice(known));
    const provided = isBroken ? null : await this.readProvided(read, file, questions, corpus?.id ?? null);
    const images = isBroken ? null : await this.stageImages(read, file, questions);

    const cited = file.citedDocuments ? await this.stageCorpus(read, file.citedDocuments) : null;

    const runs = await listRuns(read, file);
    const values = isBroken ? [] : await readValues(read, file, questions, runs);

    const { title, description = '', kind, rules, rehearsal, targetMix, schedule } = file;
    const settings = {
      title,
      description,
      kind,
      rules,
      rehearsal,
      targetMix,
      corpus,
      externalCorpus: file.externalCorpus ?? null,
      guidelines: await readMarkdown(read, file.guidelines),
      licence: await readMarkdown(read, file.licence),
      corpusAt: schedule.corpus,
      questionsAt: schedule.questions,
      deadlineAt: schedule.deadline,
    };
    const definition = {
      slug: file.id,
      settings,
      questions,
      images: images && fileAttachment(images),
      provided: provided && rankingAttachment(provided.ranking),
      files: await this.stageTeamFiles(read, file, stored),
      values: valuesAttachment(values),
      runs,
      judgments: file.judgments === null ? null : await sha256Of(await read.open(file.judgments)),
      cited: cited?.sha256 ?? null,
    };
    return { file, definition, isBroken, provided, values, images, citedCorpusId: cited?.id ?? null };
  }

  /** A file that the server already has, or that another task names, is not read again. */
  private async stageCorpus(read: ReadFolder, path: string): Promise<{ id: string; sha256: string }> {
    const file = new GaugedSource(await read.open(path));
    const sha256 = await file.sha256();
    let id = read.corpora.get(sha256);
    if (id === undefined) {
      const { corpus, problems } = await this.corpora.stage(file, read.report);
      id = corpus.id;
      read.corpora.set(sha256, id);
      read.problems.push(...problems);
    }
    return { id, sha256 };
  }

  private async readCorpus(read: ReadFolder, path: string, currentId: string | null): Promise<CorpusAttachment> {
    const { manager } = this.dataSource;
    const { id, sha256 } = await this.stageCorpus(read, path);
    if (currentId === null || id === currentId || !(await this.corpora.haveSameDocuments(id, currentId))) {
      return corpusAttachment(manager, id);
    }
    const current = await corpusAttachment(manager, currentId);
    await rememberEqualCorpus(manager, sha256, current.checksum);
    return current;
  }

  private async readProvided(
    read: ReadFolder,
    { providedDocuments: fileName }: TaskFile,
    questions: readonly Question[],
    corpusId: string | null,
  ): Promise<NewRanking | null> {
    if (fileName === null) return null;
    const source = await read.open(fileName);
    const { ranking, problems } = await readRankingFile(this.dataSource.manager, source, questions, corpusId);
    read.problems.push(...problems);
    return corpusId === null ? null : { ranking, questions, corpusId, fileName };
  }

  /** Those that the task already has are not stored again. */
  private async stageTeamFiles(read: ReadFolder, { files = [] }: TaskFile, task?: Task): Promise<DefinedFile[]> {
    const known = task ? await teamFilesOf(this.dataSource.manager, task) : [];
    const defined: DefinedFile[] = [];
    for (const { name, file: path, description, licence: licencePath, release: releaseAt } of files) {
      const source = await read.open(path);
      const sha256 = await sha256Of(source);
      let fileId = known.find((one) => one.sha256 === sha256)?.fileId;
      if (fileId === undefined) {
        const staged = await this.files.stage({ name, open: () => source.open() });
        read.files.push(staged);
        fileId = staged.id;
      }
      const licence = (await readMarkdown(read, licencePath)).trim();
      defined.push(definedFile({ name, fileId, sha256, description, licence, releaseAt }));
    }
    return defined;
  }

  private async stageImages(read: ReadFolder, file: TaskFile, questions: Question[]): Promise<StoredFile | null> {
    if (!file.images) return null;
    const staged = await this.images.stage(await read.open(file.images), questions);
    read.files.push(staged.file);
    read.problems.push(...staged.problems);
    return staged.file;
  }
}

async function readQuestions(read: ReadFolder, file: TaskFile): Promise<Question[]> {
  if (file.questions === null) return [];
  const setup = { rules: file.rules, language: read.campaign.language, hasDocuments: citesDocuments(file) };
  const source = await read.open(file.questions);
  const tables = await openTaskTables(file, (path) => read.open(path));
  const { questions, problems } = await readTaskQuestions(kindOf(file.kind), source, setup, tables);
  read.problems.push(...problems);
  return questions;
}

async function readValues(
  read: ReadFolder,
  file: TaskFile,
  questions: Question[],
  runs: DefinedRun[],
): Promise<RunValue[]> {
  if (!file.values) return [];
  const measures = file.rules.external?.measures ?? [];
  const context = { questions, runs: namedByKey(runs), measures, takesNewMeasures: false };
  const { values, problems } = await readExternalValues(await read.open(file.values), context);
  read.problems.push(...problems);
  return values;
}

async function readMarkdown(read: ReadFolder, path: string | null): Promise<string> {
  if (path === null) return '';
  const source = await read.open(path);
  const problems = new ProblemList(source.name);
  try {
    return (await readText(source)).replaceAll('\0', '');
  } catch (failure) {
    reportUnreadable(failure, problems.report);
    read.problems.push(...problems.sorted());
    return '';
  }
}

async function listRuns(read: ReadFolder, file: TaskFile): Promise<DefinedRun[]> {
  const runs: DefinedRun[] = [];
  for (const { team, name, file: path, baseline = false } of file.runs) {
    const sha256 = await sha256Of(await read.open(path));
    runs.push({ ...fileAttachment({ name: path, sha256 }), team, name, baseline });
  }
  return runs;
}
