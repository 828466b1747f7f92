import { Body, Post } from '@nestjs/common';
import { Allow, Caller } from '../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../accounts/jobs.controller.js';
import type { User } from '../accounts/user.entity.js';
import { FileStore } from '../platform/files/file-store.service.js';
import { Uploads } from '../platform/files/uploads.service.js';
import { Returns } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { CampaignImport } from './campaign-import.service.js';
import { type FolderFields, folderFields, type FolderImport, folderImportSchema } from './imports.dto.js';

@ApiController('Campaigns', 'imports')
export class ImportsController {
  constructor(
    private readonly campaignImport: CampaignImport,
    private readonly files: FileStore,
    private readonly uploads: Uploads,
  ) {}

  @Post()
  @Allow('any-organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB', folderFields)
  @Returns('Create or update a campaign from its zipped folder', startedJobSchema, 202)
  async apply(@Caller() user: User, @Uploaded() { source, fields }: Upload<FolderFields>): Promise<StartedJob> {
    const request = { confirm: fields.confirm === 'true', keep: fields.keep, encoding: fields.encoding };
    return { job: await this.campaignImport.start(user, await this.files.stage(source), request) };
  }

  @Post('from-upload')
  @Allow('any-organizer')
  @Returns('Create or update a campaign from a zipped folder that was sent in parts', startedJobSchema, 202)
  async fromUpload(
    @Caller() user: User,
    @Body({ schema: folderImportSchema }) { upload, ...request }: FolderImport,
  ): Promise<StartedJob> {
    return { job: await this.campaignImport.start(user, await this.uploads.file(user.id, upload), request) };
  }
}
