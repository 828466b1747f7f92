import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Allow, ROLES } from '../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import type { Language, Localized } from '../evaluation/language.js';
import { writeResultsWorkbook } from '../formats/workbook/results-workbook.js';
import { startDownload } from '../platform/http/download.js';
import { Lang } from '../platform/http/language.js';
import { ReturnsFile } from '../platform/http/returns.js';
import { iso } from '../platform/http/schemas.js';
import { type ResultsQuery, resultsQuerySchema } from '../results/results.dto.js';
import { Results, type VisibleResults } from '../results/results.service.js';

function provenanceOf({ publication, tasks }: VisibleResults, now: Date): Localized {
  if (!publication || tasks.some((task) => task.live)) {
    return { en: `Live figures at ${iso(now)}`, fr: `Chiffres en direct au ${iso(now)}` };
  }
  const { number, publishedAt } = publication;
  return { en: `Publication ${number}, of ${iso(publishedAt)}`, fr: `Publication ${number}, du ${iso(publishedAt)}` };
}

@CampaignController('Exports', 'exports')
export class ExportsController {
  constructor(private readonly results: Results) {}

  @Get('workbook')
  @Allow(...ROLES)
  @ReturnsFile('The results that I may see, as a spreadsheet')
  async workbook(
    @Scope() scope: CampaignScope,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
    @Lang() language: Language,
    @Res() response: Response,
  ): Promise<void> {
    const results = await this.results.visibleTo(scope, query);
    const report = { title: scope.campaign.title, provenance: provenanceOf(results, scope.now), tasks: results.tasks };
    startDownload(response, `${scope.campaign.slug}-results.xlsx`);
    await writeResultsWorkbook(report, language, response);
  }
}
