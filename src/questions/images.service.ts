import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import type { Task } from '../campaigns/task.entity.js';
import type { Question } from '../evaluation/model.js';
import type { Archive } from '../formats/archive/bytes.js';
import { openZip, type Zip } from '../formats/archive/zip-reader.js';
import { imagesIn, zippedImages } from '../formats/images.js';
import type { Problem } from '../formats/problem.js';
import type { Source } from '../formats/source.js';
import { IMAGE_COLUMN } from '../kinds/index.js';
import { firstRow, rows } from '../platform/database/sql.js';
import { deleteFiles, FileStore } from '../platform/files/file-store.service.js';
import { StoredFile } from '../platform/files/stored-file.entity.js';

export async function imagesOf(manager: EntityManager, task: Task): Promise<StoredFile | null> {
  const sql = 'SELECT file_id AS id FROM task_images WHERE task_id = $1';
  const row = await firstRow<{ id: string }>(manager, sql, [task.id]);
  return row ? manager.findOneBy(StoredFile, row) : null;
}

/** The zip of images that comes with a task's questions. It knows nothing of the embargo, which its callers keep. */
@Injectable()
export class Images {
  constructor(private readonly files: FileStore) {}

  /** Stores a zip or a folder, where nobody sees it yet, and checks it against the questions. */
  async stage(
    source: Source,
    questions: readonly Question[],
  ): Promise<{ file: StoredFile; images: number; problems: Problem[] }> {
    const file = await this.files.stage(await zippedImages(source));
    const wanted = questions.flatMap(({ tags, withdrawn }) => (withdrawn === null ? (tags[IMAGE_COLUMN] ?? []) : []));
    return { file, ...(await imagesIn(source.name, this.archiveOf(file), wanted)) };
  }

  /** Never inside a transaction. */
  open(file: StoredFile): Promise<Zip> {
    return openZip(this.archiveOf(file));
  }

  /** Says whether anything changed. The caller holds the task for writing. */
  async replace(manager: EntityManager, task: Task, file: StoredFile | null): Promise<boolean> {
    const former = await imagesOf(manager, task);
    if (former?.sha256 === file?.sha256) return false;
    if (former) await deleteFiles(manager, [former]);
    if (file === null) return true;
    await rows(manager, 'INSERT INTO task_images VALUES ($1, $2)', [task.id, file.id]);
    await this.files.keep(manager, file);
    return true;
  }

  private archiveOf(file: StoredFile): Archive {
    return { size: file.size, read: this.files.read.bind(this.files, file) };
  }
}
