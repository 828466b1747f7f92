import type { Readable } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { organizes, type TaskScope } from '../campaigns/scope.js';
import type { Zip } from '../formats/archive/zip-reader.js';
import { imageIn } from '../formats/images.js';
import { IMAGE_COLUMN, kindOf, takesImages } from '../kinds/index.js';
import { InBackground } from '../platform/background/in-background.js';
import { rows } from '../platform/database/sql.js';
import type { StoredFile } from '../platform/files/stored-file.entity.js';
import { found, notFound } from '../platform/refusal.js';
import { Images, imagesOf } from './images.service.js';
import { requireQuestionsReleased } from './released-questions.js';

/** A page asks for dozens of images at once, and listing a zip costs more than reading one of them. */
const KEEP_OPEN_MILLISECONDS = 30_000;

export interface QuestionImage {
  question: string;
  path: string;
}

/** Gives a question's image to those who may read that question. */
@Injectable()
export class ImageViewer {
  private readonly opened = new Map<string, Promise<Zip>>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly images: Images,
  ) {}

  /** A question that was withdrawn before teams had it stays secret. */
  async visibleTo(scope: TaskScope): Promise<QuestionImage[]> {
    requireQuestionsReleased(scope);
    if (!takesImages(kindOf(scope.task.kind))) return [];
    return rows(
      this.dataSource.manager,
      `SELECT id AS question, tags ->> $2 AS path FROM questions
       WHERE task_id = $1 AND tags ->> $2 <> '' AND ($3 OR withdrawn IS NULL OR withdrawn_after_release)
       ORDER BY position`,
      [scope.task.id, IMAGE_COLUMN, organizes(scope)],
    );
  }

  /** Organizers get any image of the zip, to see it before they give it to a question. */
  @InBackground()
  async read(scope: TaskScope, path: string): Promise<Readable> {
    if (!organizes(scope) && !(await this.visibleTo(scope)).some((one) => one.path === path)) throw notFound();
    const file = found(await imagesOf(this.dataSource.manager, scope.task));
    return found(imageIn(await this.zipOf(file), path)).open();
  }

  private zipOf(file: StoredFile): Promise<Zip> {
    const known = this.opened.get(file.id);
    if (known) return known;
    const zip = this.images.open(file);
    const forget = (): boolean => this.opened.delete(file.id);
    this.opened.set(file.id, zip);
    zip.then(() => setTimeout(forget, KEEP_OPEN_MILLISECONDS).unref(), forget);
    return zip;
  }
}
