import { Controller, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Allow, Caller, ROLES } from '../accounts/access.js';
import type { User } from '../accounts/user.entity.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { type CampaignDto, campaignSchema, describeCampaign } from './campaigns.dto.js';
import { CampaignController, type CampaignScope, Scope, TaskController, type TaskScope } from './scope.js';
import { Scopes } from './scopes.service.js';
import { Tasks } from './tasks.service.js';

@Controller('api/campaigns')
@ApiTags('Campaigns')
export class CampaignListController {
  constructor(private readonly scopes: Scopes) {}

  @Get()
  @Allow('signed-in')
  @Returns('The campaigns in which I have a role', z.array(campaignSchema))
  async list(@Caller() user: User): Promise<CampaignDto[]> {
    return (await this.scopes.allOf(user)).map(describeCampaign);
  }
}

@CampaignController('Campaigns')
export class CampaignsController {
  @Get()
  @Allow(...ROLES)
  @Returns('A campaign, with its tasks and their phases', campaignSchema)
  get(@Scope() scope: CampaignScope): CampaignDto {
    return describeCampaign(scope);
  }
}

@TaskController('Campaigns')
export class TasksController {
  constructor(private readonly tasks: Tasks) {}

  @Post('open')
  @Allow('organizer')
  @ReturnsNothing('Release the corpus and the questions now, and take uploads')
  open(@Scope() { task }: TaskScope): Promise<void> {
    return this.tasks.setByHand(task, 'open');
  }

  @Post('close')
  @Allow('organizer')
  @ReturnsNothing('Stop uploads now; whatever is still under embargo stays so')
  close(@Scope() { task }: TaskScope): Promise<void> {
    return this.tasks.setByHand(task, 'closed');
  }
}
