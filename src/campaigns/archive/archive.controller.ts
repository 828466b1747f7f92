import { Delete, Get, Put, Query } from '@nestjs/common';
import { Allow } from '../../accounts/access.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { CampaignController, type CampaignScope, Scope } from '../scope.js';
import * as dto from './archive.dto.js';
import { Archive } from './archive.service.js';
import { EvenIfArchived } from './read-only.js';

@CampaignController('Campaigns')
export class ArchiveController {
  constructor(private readonly archive: Archive) {}

  @Put('archive')
  @Allow('organizer')
  @EvenIfArchived()
  @ReturnsNothing('Make the campaign read-only; each of its tasks must be closed, or a draft')
  put(@Scope() scope: CampaignScope): Promise<void> {
    return this.archive.put(scope);
  }

  @Delete('archive')
  @Allow('organizer')
  @EvenIfArchived()
  @ReturnsNothing('Take the campaign out of the archive')
  restore(@Scope() scope: CampaignScope): Promise<void> {
    return this.archive.restore(scope);
  }

  @Get('contents')
  @Allow('organizer')
  @Returns('What deleting the campaign would destroy', dto.campaignContentsSchema)
  contents(@Scope() scope: CampaignScope): Promise<dto.CampaignContents> {
    return this.archive.contents(scope);
  }

  @Delete()
  @Allow('organizer')
  @EvenIfArchived()
  @ReturnsNothing('Delete an archived campaign for good; with labels or publications, it takes an administrator')
  destroy(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.campaignDeletionSchema }) { confirm }: dto.CampaignDeletion,
  ): Promise<void> {
    return this.archive.destroy(scope, confirm);
  }
}
