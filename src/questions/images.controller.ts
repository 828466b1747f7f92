import { posix } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Get, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { lockTask } from '../campaigns/tasks.service.js';
import type { Language } from '../evaluation/language.js';
import { imageTypeOf } from '../formats/images.js';
import { showProblem } from '../formats/problem.js';
import { kindOf, takesImages } from '../kinds/index.js';
import { audit } from '../platform/audit.js';
import { InBackground } from '../platform/background/in-background.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { sendResumable, startDownload } from '../platform/http/download.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsFile } from '../platform/http/returns.js';
import { namedObject, problemSchema } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { found, notOfItsKind, refuseErrors } from '../platform/refusal.js';
import { ImageViewer } from './image-viewer.service.js';
import { Images, imagesOf } from './images.service.js';
import { questionsOf } from './questions.store.js';
import { requireQuestionsReleased } from './released-questions.js';

const statusSchema = namedObject('ImagesStatus', {
  bytes: z.number().nullable().describe('Null when the task has none.'),
});
const reportSchema = namedObject('ImagesReport', { images: z.number(), problems: z.array(problemSchema) });
const byQuestionSchema = namedObject('QuestionImages', {
  version: z.string().nullable().describe('The SHA-256 of the zip. Null when the task has none.'),
  images: z.array(z.object({ question: z.string(), path: z.string() })),
});
const imageQuerySchema = z.object({
  path: z.string().max(1000).describe('As a question gives it.'),
  version: z.string().optional().describe('Ignored. It makes a browser ask again once the zip is replaced.'),
});

@TaskController('Questions', 'images')
export class ImagesController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly files: FileStore,
    private readonly images: Images,
    private readonly viewer: ImageViewer,
  ) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns('Whether the questions come with images', statusSchema)
  async status(@Scope() scope: TaskScope): Promise<z.infer<typeof statusSchema>> {
    requireQuestionsReleased(scope);
    return { bytes: (await imagesOf(this.dataSource.manager, scope.task))?.size ?? null };
  }

  @Get('file')
  @Allow('organizer', 'participant')
  @ReturnsFile('The zip of the questions’ images, once the questions are released')
  async download(@Scope() scope: TaskScope, @Res() response: Response): Promise<void> {
    requireQuestionsReleased(scope);
    const file = found(await imagesOf(this.dataSource.manager, scope.task));
    await audit(this.dataSource.manager, scope, 'download', {
      en: 'Downloaded the images',
      fr: 'A téléchargé les images',
    });
    const read = this.files.read.bind(this.files, file);
    await sendResumable(response, `${scope.task.slug}-images.zip`, { size: file.size, sha256: file.sha256, read });
  }

  @Get('questions')
  @Allow('organizer', 'participant')
  @Returns('The image of each question that has one, once the questions are released', byQuestionSchema)
  @InBackground()
  async byQuestion(@Scope() scope: TaskScope): Promise<z.infer<typeof byQuestionSchema>> {
    const images = await this.viewer.visibleTo(scope);
    return { version: (await imagesOf(this.dataSource.manager, scope.task))?.sha256 ?? null, images };
  }

  @Get('one')
  @Allow('organizer', 'participant')
  @ReturnsFile('One question’s image, once the questions are released', 'image/*')
  async one(
    @Scope() scope: TaskScope,
    @Query({ schema: imageQuerySchema }) { path }: z.infer<typeof imageQuerySchema>,
    @Res() response: Response,
  ): Promise<void> {
    const content = await this.viewer.read(scope, path);
    // An SVG may hold a script. It runs neither in an image element nor in a download, and the sandbox covers the rest.
    startDownload(response, posix.basename(path));
    response.setHeader('Content-Type', found(imageTypeOf(path)));
    response.setHeader(
      'Content-Security-Policy',
      "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    );
    await pipeline(content, response);
  }

  @Post()
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB')
  @Returns('Replace the zip of the questions’ images', reportSchema)
  @InBackground()
  async replace(
    @Scope() scope: TaskScope,
    @Uploaded() { source }: Upload,
    @Lang() language: Language,
  ): Promise<z.infer<typeof reportSchema>> {
    if (!takesImages(kindOf(scope.task.kind))) throw notOfItsKind();
    const questions = await questionsOf(this.dataSource.manager, scope.task);
    const { file, images, problems } = await this.images.stage(source, questions);
    try {
      refuseErrors(problems, 'invalid-images', {
        en: 'The zip of images cannot be used; nothing was changed.',
        fr: 'Le zip d’images est inutilisable ; rien n’a été modifié.',
      });
      await this.dataSource.transaction(async (manager) => {
        if (!(await this.images.replace(manager, await lockTask(manager, scope.task.id, 'write'), file))) return;
        await audit(manager, scope, 'change', { en: `Images imported: ${images}`, fr: `Images importées : ${images}` });
      });
    } finally {
      await this.files.discard(file);
    }
    return { images, problems: problems.map((problem) => showProblem(problem, language)) };
  }
}
