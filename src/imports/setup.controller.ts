import { Body, Delete, Get, Post, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Allow, Caller } from '../accounts/access.js';
import type { User } from '../accounts/user.entity.js';
import { type CampaignDto, campaignSchema, describeCampaign } from '../campaigns/campaigns.dto.js';
import { CampaignController, type CampaignScope, Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Scopes } from '../campaigns/scopes.service.js';
import { sendDownload } from '../platform/http/download.js';
import { Returns, ReturnsFile, ReturnsNothing } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { found } from '../platform/refusal.js';
import { CampaignCreation, type NewCampaign, newCampaignSchema } from './campaign-creation.service.js';
import { CampaignDownload } from './campaign-download.service.js';
import { TaskRemoval } from './task-removal.service.js';

@ApiController('Campaigns', 'campaigns')
export class CampaignCreationController {
  constructor(
    private readonly creation: CampaignCreation,
    private readonly scopes: Scopes,
  ) {}

  @Post()
  @Allow('any-organizer')
  @Returns('Create a campaign from the EQueR template, with a blank task, or as a copy', campaignSchema, 201)
  async create(@Caller() user: User, @Body({ schema: newCampaignSchema }) request: NewCampaign): Promise<CampaignDto> {
    await this.creation.create(user, request);
    return describeCampaign(found(await this.scopes.of(user, request.id)));
  }
}

@CampaignController('Campaigns')
export class CampaignFolderController {
  constructor(private readonly download: CampaignDownload) {}

  @Get('folder')
  @Allow('organizer')
  @ReturnsFile('The campaign as a zipped folder, with the tasks that I organize')
  async folder(@Scope() scope: CampaignScope, @Res() response: Response): Promise<void> {
    await sendDownload(response, `${scope.campaign.slug}.zip`, await this.download.zip(scope));
  }
}

@TaskController('Campaigns')
export class TaskRemovalController {
  constructor(private readonly removal: TaskRemoval) {}

  @Delete()
  @Allow('organizer')
  @ReturnsNothing('Delete a task that has no run and no judgment')
  remove(@Scope() scope: TaskScope): Promise<void> {
    return this.removal.remove(scope);
  }
}
