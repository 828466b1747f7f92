import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../../campaigns/scope.js';
import type { Language } from '../../evaluation/language.js';
import { sendDownload } from '../../platform/http/download.js';
import { Lang } from '../../platform/http/language.js';
import { Returns, ReturnsFile } from '../../platform/http/returns.js';
import { confirmFields, namedObject } from '../../platform/http/schemas.js';
import { CampaignPackage } from './campaign-package.service.js';

const packageQuerySchema = confirmFields.extend({
  task: z
    .string()
    .optional()
    .describe('Ids, separated by commas. By default, the tasks whose results are final. Any other needs `confirm`.'),
  corpus: z
    .enum(['true', 'false'])
    .optional()
    .describe('Include the texts. Otherwise documents are ids and checksums.'),
  language: z.string().optional(),
});

const packageTaskSchema = namedObject('PackageTask', {
  id: z.string(),
  title: z.string(),
  givesAway: z
    .string()
    .nullable()
    .describe('Null while it stands as in its final results: it is then packaged by default.'),
});

@CampaignController('Exports', 'exports')
export class PackageController {
  constructor(private readonly campaignPackage: CampaignPackage) {}

  @Get('package/tasks')
  @Allow('organizer')
  @Returns('The tasks that a package can hold, and what each would give away', z.array(packageTaskSchema))
  async tasks(@Scope() scope: CampaignScope, @Lang() language: Language): Promise<z.infer<typeof packageTaskSchema>[]> {
    const candidates = await this.campaignPackage.candidates(scope);
    return candidates.map(({ scope: { task }, givesAway }) => ({
      id: task.slug,
      title: task.title,
      givesAway: givesAway?.[language] ?? null,
    }));
  }

  @Get('package')
  @Allow('organizer')
  @ReturnsFile('The evaluation package: by default, of the tasks whose results are final')
  async download(
    @Scope() scope: CampaignScope,
    @Query({ schema: packageQuerySchema }) { task, corpus, confirm }: z.infer<typeof packageQuerySchema>,
    @Res() response: Response,
  ): Promise<void> {
    const zip = await this.campaignPackage.zip(scope, {
      tasks: task?.split(','),
      withCorpus: corpus === 'true',
      confirm: confirm === 'true',
    });
    await sendDownload(response, `${scope.campaign.slug}-package.zip`, zip);
  }
}
