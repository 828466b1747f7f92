import { createHash, randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, In } from 'typeorm';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import { citedFile } from '../corpora/cited-documents.store.js';
import { Corpora } from '../corpora/corpora.service.js';
import { LABELS_WITHHELD } from '../evaluation/model-labels.js';
import { chunksOf, streamOf } from '../formats/archive/bytes.js';
import type { Spool } from '../formats/archive/spool.js';
import { CAMPAIGN_FILE, type TaskFile } from '../formats/campaign-file.js';
import { writeCampaignFile } from '../formats/campaign/write.js';
import { plainName } from '../formats/file-names.js';
import { bufferSource, sha256Of } from '../formats/source.js';
import { writeZip } from '../formats/zip.js';
import { Judges } from '../judging/judges.service.js';
import { labelsToExport } from '../judging/models/blindness.js';
import { judgmentsIn, poolInParts } from '../judging/task-pool.js';
import { kindOf } from '../kinds/index.js';
import { renameJudges, renameRuns, runNames } from '../kinds/judgment-table.js';
import { writeJudged } from '../kinds/task-files.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { StoredFile } from '../platform/files/stored-file.entity.js';
import { imagesOf } from '../questions/images.service.js';
import { loadProvided } from '../questions/provided/provided.store.js';
import { questionsOf } from '../questions/questions.store.js';
import { Run } from '../runs/run.entity.js';
import { teamFilesOf } from '../team-files/team-files.store.js';
import { corpusAttachment, storedDefinition } from './definitions.js';
import { directoryOf, FolderDraft, type TaskContent } from './folder-draft.js';
import { valuesTable } from './folder-values.js';
import { loadHistory, rememberEqualCorpus, rememberFolder } from './folders.store.js';
import type { FolderTaskDefinition, StoredDefinition } from './merge/definition.js';

/** A task without its judgments, which are too many to hold. */
interface StoredContent extends Omit<TaskContent, 'judgments' | 'cited'> {
  scope: TaskScope;
  /** By id, as the file of judgments calls them. */
  runNames: ReadonlyMap<string, string>;
}

/** Writes a campaign as the folder that would create it. */
@Injectable()
export class CampaignDownload {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly corpora: Corpora,
    private readonly judges: Judges,
  ) {}

  /** Holds only the tasks that the caller organizes. Corpora and runs are read as the archive is. */
  @InBackground()
  async zip(scope: CampaignScope): Promise<Readable> {
    const { campaign } = scope;
    const organized = scope.tasks.filter(organizes);
    const { contents, stored } = await this.dataSource.transaction('REPEATABLE READ', async (manager) => {
      const read: StoredContent[] = [];
      for (const one of organized) read.push(await this.contentOf(manager, one));
      const tasks = organized.map(({ task }) => task);
      return { contents: read, stored: await storedDefinition(manager, campaign, tasks) };
    });

    const folder = new FolderDraft((id) => streamOf(this.corpusBytes(id)));
    return folder.closeAfter(async () => {
      const tasks: TaskFile[] = [];
      for (const content of contents) {
        const judgments = folder.newSpool();
        const { withheld } = await this.writeJudgments(content, judgments);
        const { task } = content.scope;
        if (withheld > 0)
          folder.addText(`${directoryOf(task)}/WITHHELD.txt`, `${LABELS_WITHHELD[campaign.language]}\n`);
        const cited = await citedFile(this.dataSource.manager, task);
        tasks.push(folder.addTask(task, { ...content, judgments, cited }));
      }
      const version = await this.recordDownload(scope, stored, folder, tasks);
      const encoding = Object.keys(folder.encodings).length > 0 ? folder.encodings : undefined;
      const yaml = writeCampaignFile({ ...campaign, id: campaign.slug, version, encoding, tasks });
      return writeZip([{ path: CAMPAIGN_FILE, source: bufferSource(CAMPAIGN_FILE, yaml) }, ...folder.entries]);
    });
  }

  /** Gives the folder's version. When the folder is applied, the record tells its edits from those made on the server. */
  private async recordDownload(
    scope: CampaignScope,
    stored: StoredDefinition,
    folder: FolderDraft,
    files: readonly TaskFile[],
  ): Promise<string> {
    const checksumOf = async (wanted?: string | null): Promise<string | null> => {
      const entry = folder.entries.find(({ path }) => path === wanted);
      return entry ? sha256Of(entry.source) : null;
    };
    const tasks: FolderTaskDefinition[] = [];
    for (const [index, task] of stored.tasks.entries()) {
      const { judgments, citedDocuments } = files[index] ?? {};
      tasks.push({ ...task, judgments: await checksumOf(judgments), cited: await checksumOf(citedDocuments) });
    }
    const origin = { campaignId: scope.campaign.id, origin: randomUUID() };
    await this.dataSource.transaction(async (manager) => {
      await rememberFolder(manager, origin, await loadHistory(manager, origin, scope.user.id), { ...stored, tasks });
      await audit(manager, scope, 'download', {
        en: 'Downloaded the campaign as a folder, with its questions, runs and judgments',
        fr: 'A téléchargé la campagne sous forme de dossier, avec ses questions, ses runs et ses jugements',
      });
    });
    return origin.origin;
  }

  /** Outside any transaction, which would hold up the embedded database. Each question's judgments are of one moment. */
  private async writeJudgments(
    { scope, questions, runNames: names }: StoredContent,
    output: Spool,
  ): Promise<{ withheld: number }> {
    const { manager } = this.dataSource;
    const kind = kindOf(scope.task.kind);
    let withheld = 0;
    if (!kind.itemType) return { withheld };
    for await (const part of poolInParts(manager, scope, questions)) {
      const official = judgmentsIn(part.items).judgments.filter(({ later }) => !later);
      // After their judgments, so that a judge who has just started has a name too.
      const judges = await this.judges.namesInFiles(manager, scope.campaign);
      const named = renameJudges(renameRuns(official, names), judges);
      const ofModels = await labelsToExport(manager, scope, part.questions);
      withheld += ofModels.withheld;
      const modelLabels = renameRuns(
        ofModels.labels.filter(({ later }) => !later),
        names,
      );
      const context = { setup: setupOf(scope), questions: part.questions };
      await output.write(writeJudged(kind, named, context, 'jsonl', modelLabels));
    }
    return { withheld };
  }

  private async *corpusBytes(id: string): AsyncGenerator<Buffer> {
    const corpus = await corpusAttachment(this.dataSource.manager, id);
    const hash = createHash('sha256');
    for await (const chunk of chunksOf({ name: id, open: () => this.corpora.asJsonLines(id) })) {
      hash.update(chunk);
      yield chunk;
    }
    await rememberEqualCorpus(this.dataSource.manager, hash.digest('hex'), corpus.checksum);
  }

  private async contentOf(manager: EntityManager, scope: TaskScope): Promise<StoredContent> {
    const { task } = scope;
    const questions = await questionsOf(manager, task);
    const provided = await loadProvided(manager, task, { withWithdrawn: true });
    const runs = await manager.find(Run, {
      where: { taskId: task.id, status: 'accepted', standing: In(['official', 'baseline']) },
      relations: { team: true, file: true },
      order: { name: 'ASC', receivedAt: 'ASC' },
    });
    const images = await imagesOf(manager, task);
    const files: TaskContent['files'] = [];
    for (const file of await teamFilesOf(manager, task)) {
      const stored = await manager.findOneByOrFail(StoredFile, { id: file.fileId });
      files.push({ ...file, source: { ...this.files.source(stored), name: file.name } });
    }
    const named = runs.map(({ id, name, team }) => ({ id, name, team: team.name }));
    return {
      scope,
      runNames: runNames(named),
      values: await valuesTable(manager, task, named, questions),
      questions,
      provided,
      images: images && this.files.source(images),
      files,
      runs: runs.map(({ team, name, file, hints }, index) => {
        // The number keeps apart two names that differ only by what a path cannot hold.
        const stem = plainName(`${index + 1}-${name}`);
        const extension = posix.extname(plainName(`run${posix.extname(file.name).slice(0, 10)}`));
        const source = { ...this.files.source(file), name: stem + extension, hints: hints ?? {} };
        return { team: team.name, name, baseline: team.baseline, source };
      }),
    };
  }
}
