import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager, In } from 'typeorm';
import { type CampaignScope, organizes, type TaskScope } from '../campaigns/scope.js';
import { Corpora } from '../corpora/corpora.service.js';
import { CAMPAIGN_FILE, type TaskFile } from '../formats/campaign-file.js';
import { writeCampaignFile } from '../formats/campaign/write.js';
import { writeJudgments, writeQuestions } from '../formats/native.js';
import { writeProvidedRanking } from '../formats/provided-documents.js';
import { bufferSource, type Source } from '../formats/source.js';
import { writeZip } from '../formats/zip.js';
import { Judges } from '../judging/judges.service.js';
import { loadJudgments } from '../judging/task-pool.js';
import { audit } from '../platform/audit.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { ProvidedDocuments } from '../questions/provided/provided-documents.service.js';
import { Questions } from '../questions/questions.service.js';
import { Run } from '../runs/run.entity.js';

/** The files of a folder in the making. */
class FolderDraft {
  readonly entries: { path: string; source: Source }[] = [];
  /** Paths by corpus id: tasks that share a corpus share its file. */
  readonly corpora = new Map<string, string>();

  add(path: string, source: Source): string {
    this.entries.push({ path, source });
    return path;
  }

  /** Null, and no file, for an empty text. */
  addText(path: string, text: string): string | null {
    return text === '' ? null : this.add(path, bufferSource(path, text));
  }
}

/** A name that any file system takes. */
const plain = (name: string): string => name.replace(/[^\p{L}\p{N}._-]/gu, '_');

/** Writes a campaign as the folder that would create it. */
@Injectable()
export class CampaignDownload {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly corpora: Corpora,
    private readonly questions: Questions,
    private readonly judges: Judges,
    private readonly provided: ProvidedDocuments,
  ) {}

  /** Holds only the tasks that the caller organizes. Corpora and runs are read as the archive is. */
  async zip(scope: CampaignScope): Promise<Readable> {
    const { campaign } = scope;
    const folder = new FolderDraft();
    const tasks: TaskFile[] = [];
    await this.dataSource.transaction('REPEATABLE READ', async (manager) => {
      const judges = await this.judges.namesInFiles(manager, campaign);
      for (const task of scope.tasks.filter(organizes)) tasks.push(await this.addTask(manager, folder, task, judges));
      await audit(manager, scope, 'download', {
        en: 'Downloaded the campaign as a folder, with its questions, runs and judgments',
        fr: 'A téléchargé la campagne sous forme de dossier, avec ses questions, ses runs et ses jugements',
      });
    });
    const yaml = bufferSource(CAMPAIGN_FILE, writeCampaignFile({ ...campaign, id: campaign.slug, tasks }));
    return writeZip([{ path: CAMPAIGN_FILE, source: yaml }, ...folder.entries]);
  }

  private async addTask(
    manager: EntityManager,
    folder: FolderDraft,
    scope: TaskScope,
    judges: ReadonlyMap<string, string>,
  ): Promise<TaskFile> {
    const { task } = scope;
    const { slug: id, title, kind, rules, rehearsal, targetMix } = task;
    const directory = `tasks/${id}`;
    const questions = await this.questions.of(manager, task);
    const judgments = (await loadJudgments(manager, scope, questions)).map((judgment) => ({
      ...judgment,
      judge: judges.get(judgment.judge ?? '') ?? null,
    }));
    const ranking = await this.provided.of(manager, task, { withWithdrawn: true });
    const runs = await manager.find(Run, {
      where: { taskId: task.id, status: 'accepted', standing: In(['official', 'baseline']) },
      relations: { team: true, file: true },
      order: { name: 'ASC', receivedAt: 'ASC' },
    });
    return {
      id,
      title,
      kind,
      rules,
      rehearsal,
      targetMix,
      schedule: { corpus: task.corpusAt, questions: task.questionsAt, deadline: task.deadlineAt },
      guidelines: folder.addText(`${directory}/guidelines.md`, task.guidelines),
      licence: folder.addText(`${directory}/licence.md`, task.licence),
      corpus: task.corpusId && this.addCorpus(folder, `${directory}/corpus.jsonl`, task.corpusId),
      questions: folder.addText(`${directory}/questions.jsonl`, writeQuestions(questions)),
      providedDocuments: folder.addText(`${directory}/provided.run`, writeProvidedRanking(ranking).join('')),
      runs: runs.map(({ team, name, file }, index) => {
        // The number keeps apart two names that differ only by what a path cannot hold.
        const stem = [...plain(`${index + 1}-${name}`)].slice(0, 60).join('');
        const path = `${directory}/runs/${stem}${plain(posix.extname(file.name)).slice(0, 10)}`;
        return {
          team: team.name,
          name,
          file: folder.add(path, this.files.source(file)),
          ...(team.baseline && { baseline: true as const }),
        };
      }),
      judgments: folder.addText(`${directory}/judgments.jsonl`, writeJudgments(judgments)),
    };
  }

  private addCorpus(folder: FolderDraft, path: string, corpusId: string): string {
    const known = folder.corpora.get(corpusId);
    if (known) return known;
    folder.corpora.set(corpusId, path);
    return folder.add(path, { name: path, open: () => this.corpora.asJsonLines(corpusId) });
  }
}
