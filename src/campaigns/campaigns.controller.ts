import { Get } from '@nestjs/common';
import { z } from 'zod';
import { Allow, Caller, ROLES } from '../accounts/access.js';
import type { User } from '../accounts/user.entity.js';
import { Returns } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { type CampaignDto, campaignSchema, describeCampaign } from './campaigns.dto.js';
import { CampaignController, type CampaignScope, Scope } from './scope.js';
import { Scopes } from './scopes.service.js';

@ApiController('Campaigns', 'campaigns')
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
