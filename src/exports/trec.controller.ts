import { Get, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Allow } from '../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import type { Language } from '../evaluation/language.js';
import { ExportFiles } from './export-files.service.js';
import { type ExportQuery, exportQuerySchema, type Preparation, preparationSchema } from './exports.dto.js';
import { resultsRequest } from './results-plan.js';
import { Lang } from '../platform/http/language.js';
import { Returns, ReturnsFile } from '../platform/http/returns.js';
import { TREC } from './trec-export.service.js';

@CampaignController('Exports', 'exports')
export class TrecExportController {
  constructor(private readonly files: ExportFiles) {}

  @Get('trec')
  @Allow('organizer', 'participant')
  @ReturnsFile('The runs that I may open, as zipped qrels and run files for trec_eval')
  trec(
    @Scope() scope: CampaignScope,
    @Query({ schema: exportQuerySchema }) query: ExportQuery,
    @Lang() language: Language,
    @Res() response: Response,
  ): Promise<void> {
    return this.files.send(response, resultsRequest(TREC, scope, query, language), query.job);
  }

  @Get('trec/preparation')
  @Allow('organizer', 'participant')
  @Returns('Have my TREC files made, and see how far they are', preparationSchema)
  prepare(
    @Scope() scope: CampaignScope,
    @Query({ schema: exportQuerySchema }) query: ExportQuery,
    @Lang() language: Language,
  ): Promise<Preparation> {
    return this.files.prepare(resultsRequest(TREC, scope, query, language), query.job);
  }
}
