import { Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Allow, Caller } from '../accounts/access.js';
import { type StartedJob, startedJobSchema } from '../accounts/jobs.controller.js';
import type { User } from '../accounts/user.entity.js';
import { Returns } from '../platform/http/returns.js';
import { type ConfirmFields, confirmFields } from '../platform/http/schemas.js';
import { TakesUpload, type Upload, Uploaded } from '../platform/http/upload.js';
import { CampaignImport } from './campaign-import.service.js';

@Controller('api/imports')
@ApiTags('Campaigns')
export class ImportsController {
  constructor(private readonly campaignImport: CampaignImport) {}

  @Post()
  @Allow('any-organizer')
  @TakesUpload('PALMARES_MAX_ARCHIVE_MB', confirmFields)
  @Returns('Create or update a campaign from its zipped folder', startedJobSchema, 202)
  async apply(@Caller() user: User, @Uploaded() { source, fields }: Upload<ConfirmFields>): Promise<StartedJob> {
    return { job: await this.campaignImport.start(user, source, fields.confirm === 'true') };
  }
}
