import { createHash, randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, In } from 'typeorm';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { setupOf } from '../campaigns/task.entity.js';
import { Corpora } from '../corpora/corpora.service.js';
import { chunksOf, streamOf } from '../formats/archive/bytes.js';
import { CAMPAIGN_FILE, type TaskFile } from '../formats/campaign-file.js';
import { writeCampaignFile } from '../formats/campaign/write.js';
import { plainName } from '../formats/file-names.js';
import { bufferSource, sha256Of } from '../formats/source.js';
import { writeZip } from '../formats/zip.js';
import { Judges } from '../judging/judges.service.js';
import { loadJudgments } from '../judging/task-pool.js';
import { kindOf } from '../kinds/index.js';
import { renameJudges, renameRuns, runNames } from '../kinds/judgment-table.js';
import { writeJudged } from '../kinds/task-files.js';
import { audit } from '../platform/audit.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { imagesOf } from '../questions/images.service.js';
import { loadProvided } from '../questions/provided/provided.store.js';
import { questionsOf } from '../questions/questions.store.js';
import { Run } from '../runs/run.entity.js';
import { corpusAttachment, storedDefinition } from './definitions.js';
import { FolderDraft } from './folder-draft.js';
import { loadHistory, rememberEqualCorpus, rememberFolder } from './folders.store.js';
import type { FolderTaskDefinition } from './merge/definition.js';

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
  async zip(scope: CampaignScope): Promise<Readable> {
    const { campaign } = scope;
    const folder = new FolderDraft((id) => streamOf(this.corpusBytes(id)));
    const version = randomUUID();
    const tasks: TaskFile[] = [];
    await this.dataSource.transaction('REPEATABLE READ', async (manager) => {
      const judges = await this.judges.namesInFiles(manager, campaign);
      for (const task of scope.tasks.filter(organizes)) tasks.push(await this.addTask(manager, folder, task, judges));
      await this.rememberVersion(manager, scope, version, folder, tasks);
      await audit(manager, scope, 'download', {
        en: 'Downloaded the campaign as a folder, with its questions, runs and judgments',
        fr: 'A téléchargé la campagne sous forme de dossier, avec ses questions, ses runs et ses jugements',
      });
    });
    const encoding = Object.keys(folder.encodings).length > 0 ? folder.encodings : undefined;
    const yaml = bufferSource(
      CAMPAIGN_FILE,
      writeCampaignFile({ ...campaign, id: campaign.slug, version, encoding, tasks }),
    );
    return writeZip([{ path: CAMPAIGN_FILE, source: yaml }, ...folder.entries]);
  }

  /** Records what was downloaded. When the folder is applied, that tells its edits from those made on the server. */
  private async rememberVersion(
    manager: EntityManager,
    scope: CampaignScope,
    version: string,
    folder: FolderDraft,
    files: readonly TaskFile[],
  ): Promise<void> {
    const downloaded = scope.tasks.filter(organizes).map(({ task }) => task);
    const stored = await storedDefinition(manager, scope.campaign, downloaded);
    const tasks: FolderTaskDefinition[] = [];
    for (const [index, task] of stored.tasks.entries()) {
      const judgments = folder.entries.find(({ path }) => path === files[index]?.judgments);
      tasks.push({ ...task, judgments: judgments ? await sha256Of(judgments.source) : null });
    }
    const origin = { campaignId: scope.campaign.id, origin: version };
    await rememberFolder(manager, origin, await loadHistory(manager, origin, scope.user.id), { ...stored, tasks });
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

  private async addTask(
    manager: EntityManager,
    folder: FolderDraft,
    scope: TaskScope,
    judges: ReadonlyMap<string, string>,
  ): Promise<TaskFile> {
    const { task } = scope;
    const questions = await questionsOf(manager, task);
    const { judgments } = await loadJudgments(manager, scope, questions);
    const provided = await loadProvided(manager, task, { withWithdrawn: true });
    const runs = await manager.find(Run, {
      where: { taskId: task.id, status: 'accepted', standing: In(['official', 'baseline']) },
      relations: { team: true, file: true },
      order: { name: 'ASC', receivedAt: 'ASC' },
    });
    const images = await imagesOf(manager, task);
    const names = runNames(runs.map(({ id, name, team }) => ({ id, name, team: team.name })));
    const official = judgments.filter(({ later }) => !later);
    const named = renameJudges(renameRuns(official, names), judges);
    return folder.addTask(task, {
      questions,
      provided,
      images: images && this.files.source(images),
      runs: runs.map(({ team, name, file, hints }, index) => {
        // The number keeps apart two names that differ only by what a path cannot hold.
        const stem = plainName(`${index + 1}-${name}`);
        const extension = posix.extname(plainName(`run${posix.extname(file.name).slice(0, 10)}`));
        const source = { ...this.files.source(file), name: stem + extension, hints: hints ?? {} };
        return { team: team.name, name, baseline: team.baseline, source };
      }),
      judgments: writeJudged(kindOf(task.kind), named, { setup: setupOf(scope), questions }),
    });
  }
}
