import type { Readable } from 'node:stream';
import { Delete, Get, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import type { Language } from '../../evaluation/language.js';
import { plainName } from '../../formats/file-names.js';
import { InBackground } from '../../platform/background/in-background.js';
import { sendDownload } from '../../platform/http/download.js';
import { Lang } from '../../platform/http/language.js';
import { Returns, ReturnsFile, ReturnsNothing } from '../../platform/http/returns.js';
import { IdParam } from '../../platform/http/routes.js';
import { TakesUpload, type Upload, Uploaded } from '../../platform/http/upload.js';
import { exportTable, importTable, listModels, modelWithId, removeModel } from './manage-models.js';
import * as dto from './models.dto.js';

@TaskController('Models’ labels', 'judging/models')
export class LabelModelsController {
  constructor(private readonly dataSource: DataSource) {}

  @Get()
  @Allow('organizer')
  @Returns('The models that have labelled items of the task', dto.labelModelsSchema)
  @InBackground()
  list(@Scope() scope: TaskScope): Promise<dto.LabelModels> {
    return listModels(this.dataSource.manager, scope);
  }

  @Post('file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB')
  @Returns('Import models’ labels from a table of judgments', dto.modelFileSchema)
  @InBackground()
  import(
    @Scope() scope: TaskScope,
    @Uploaded() upload: Upload,
    @Lang() language: Language,
  ): Promise<dto.ModelFileReport> {
    return importTable(this.dataSource, scope, upload, language);
  }

  @Get(':model/file')
  @Allow('organizer')
  @ReturnsFile('A model’s labels, as a table of judgments in JSON Lines')
  async export(@Scope() scope: TaskScope, @IdParam('model') id: string, @Res() response: Response): Promise<void> {
    const { name } = await modelWithId(this.dataSource.manager, scope, id);
    await sendDownload(response, `${plainName(name)}.jsonl`, await this.table(scope, name));
  }

  @Delete(':model')
  @Allow('organizer')
  @ReturnsNothing('Remove a model’s labels')
  @InBackground()
  remove(@Scope() scope: TaskScope, @IdParam('model') id: string): Promise<void> {
    return removeModel(this.dataSource, scope, id);
  }

  @InBackground()
  table(scope: TaskScope, name: string): Promise<Readable> {
    return exportTable(this.dataSource.manager, scope, name);
  }
}
