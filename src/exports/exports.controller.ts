import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { DataSource } from 'typeorm';
import { Allow, ROLES } from '../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import { writeResultsWorkbook } from '../formats/workbook/results-workbook.js';
import { audit } from '../platform/audit.js';
import { startDownload } from '../platform/http/download.js';
import { Lang } from '../platform/http/language.js';
import { ReturnsFile } from '../platform/http/returns.js';
import { type PublicQuery, publicQuerySchema, type ResultsQuery, resultsQuerySchema } from '../results/results.dto.js';
import { Results, type VisibleResults } from '../results/results.service.js';
import { provenanceOf, reportOf } from './results-report.js';

async function sendWorkbook(results: VisibleResults, language: Language, response: Response): Promise<void> {
  const { campaign, publication, tasks } = results;
  const report = await reportOf(results, language);
  const edition = publication && !tasks.some(({ shown }) => shown.live) ? `-${publication.number}` : '';
  startDownload(response, `${campaign.slug}-results${edition}.xlsx`);
  await writeResultsWorkbook(report, language, response);
}

@CampaignController('Exports', 'exports')
export class ExportsController {
  constructor(
    private readonly dataSource: DataSource,
    private readonly results: Results,
  ) {}

  @Get('workbook')
  @Allow(...ROLES)
  @ReturnsFile('The results that I may see, as a spreadsheet')
  async workbook(
    @Scope() scope: CampaignScope,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
    @Lang() language: Language,
    @Res() response: Response,
  ): Promise<void> {
    const results = await this.results.visibleTo(scope, query, language);
    const { en, fr } = provenanceOf(results);
    await audit(this.dataSource.manager, scope, 'download', {
      en: `Downloaded the results workbook. ${en}.`,
      fr: `Classeur des résultats téléchargé. ${fr}.`,
    });
    await sendWorkbook(results, language, response);
  }
}

@Controller('api/public/:campaign')
@ApiTags('Exports')
export class PublicExportsController {
  constructor(private readonly results: Results) {}

  @Get('workbook')
  @Allow('public')
  @ReturnsFile('The results that were made public, as a spreadsheet')
  async workbook(
    @Param('campaign') campaign: string,
    @Query({ schema: publicQuerySchema }) query: PublicQuery,
    @Lang() language: Language,
    @Res() response: Response,
  ): Promise<void> {
    await sendWorkbook(await this.results.visibleToPublic(campaign, query.publication, language), language, response);
  }
}
