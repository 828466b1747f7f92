import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../../campaigns/scope.js';
import { sendDownload } from '../../platform/http/download.js';
import { ReturnsFile } from '../../platform/http/returns.js';
import { CampaignPackage } from './campaign-package.service.js';

const packageQuerySchema = z.strictObject({
  corpus: z
    .enum(['true', 'false'])
    .optional()
    .describe('Include the texts. Otherwise documents are ids and checksums.'),
  language: z.string().optional(),
});

@CampaignController('Exports', 'exports')
export class PackageController {
  constructor(private readonly campaignPackage: CampaignPackage) {}

  @Get('package')
  @Allow('organizer')
  @ReturnsFile('The evaluation package of the tasks that I organize, as they stand')
  async download(
    @Scope() scope: CampaignScope,
    @Query({ schema: packageQuerySchema }) { corpus }: z.infer<typeof packageQuerySchema>,
    @Res() response: Response,
  ): Promise<void> {
    const zip = await this.campaignPackage.zip(scope, corpus === 'true');
    await sendDownload(response, `${scope.campaign.slug}-package.zip`, zip);
  }
}
