import { Body, Get, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Allow, ROLES } from '../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import { groupBy } from '../evaluation/collections.js';
import type { Language } from '../evaluation/language.js';
import { tagSubsets } from '../evaluation/subsets.js';
import { kindOf } from '../kinds/index.js';
import { InBackground } from '../platform/background/in-background.js';
import { Lang } from '../platform/http/language.js';
import { Returns } from '../platform/http/returns.js';
import { ApiController } from '../platform/http/routes.js';
import { found } from '../platform/refusal.js';
import { Appeals } from './appeals/appeals.service.js';
import { linesOf } from './judged-lines.js';
import { Publications } from './publications.service.js';
import * as dto from './results.dto.js';
import { describeResults, Results } from './results.service.js';

@CampaignController('Results')
export class ResultsController {
  constructor(
    private readonly results: Results,
    private readonly publications: Publications,
    private readonly appeals: Appeals,
  ) {}

  @Get('results')
  @Allow(...ROLES)
  @Returns('The scores: live for organizers, as published for the others', dto.resultsSchema)
  @InBackground()
  async list(
    @Scope() scope: CampaignScope,
    @Query({ schema: dto.rankingsQuerySchema }) { wait, ...query }: dto.RankingsQuery,
    @Lang() language: Language,
  ): Promise<dto.ResultsDto> {
    return this.results.rankings(scope, query, language, wait !== 'false');
  }

  @Get('results/runs/:run')
  @Allow('organizer', 'participant')
  @Returns(
    "A run's responses, verdicts and scores by question, for organizers and for its own team",
    dto.runDetailSchema,
  )
  @InBackground()
  async detail(
    @Scope() scope: CampaignScope,
    @Param('run') id: string,
    @Query({ schema: dto.resultsQuerySchema }) query: dto.ResultsQuery,
    @Lang() language: Language,
  ): Promise<dto.RunDetail> {
    const { task, run, detail, scores, judgedRun } = await this.results.readRun(
      scope,
      query,
      language,
      id,
      async (opened) => ({
        ...opened,
        scores: groupBy(await opened.detail.byQuestion(id), ({ question }) => question),
        judgedRun: await opened.detail.judgedRun(id),
      }),
    );
    const scored = new Set(run.scores.map(({ subset }) => subset));
    const tags = tagSubsets(detail.questions.map(({ question }) => question))
      .filter(({ name }) => scored.has(name))
      .map(({ name, places }) => ({ name, places: new Set(places) }));
    const takesAppeals = run.own && run.standing !== 'later' && !task.shown.live && task.shown.published?.appealsOpen;
    const taskScope = found(scope.tasks.find((one) => one.task.slug === task.shown.id));
    const markAppeals = takesAppeals ? await this.appeals.marker(taskScope, detail.setup) : null;
    return {
      ...task.shown,
      ...run,
      scales: kindOf(task.shown.kind).itemType?.scales(detail.setup.rules) ?? [],
      questions: detail.questions.map((judged, place) => {
        const { question } = judged;
        const lines = linesOf(task.shown.kind, judgedRun, question, detail.setup);
        const type = scored.has(question.type) ? [question.type] : [];
        return {
          ...question,
          subsets: [...type, ...tags.filter(({ places }) => places.has(place)).map(({ name }) => name)],
          scores: scores.get(question.id) ?? [],
          responses: markAppeals ? lines.map((line) => markAppeals(line, judgedRun, judged)) : lines,
        };
      }),
    };
  }

  @Get('publications')
  @Allow(...ROLES)
  @Returns('The publications, newest first', z.array(dto.publicationSchema))
  history(@Scope() scope: CampaignScope): Promise<dto.PublicationDto[]> {
    return this.results.publicationsFor(scope);
  }

  @Post('publications/preview')
  @Allow('organizer')
  @Returns('What a publication would change, without making it', dto.previewSchema)
  @InBackground()
  async preview(
    @Scope() scope: CampaignScope,
    @Body({ schema: dto.previewRequestSchema }) request: dto.PreviewRequest,
    @Lang() language: Language,
  ): Promise<dto.Preview> {
    return this.publications.preview(scope, request, language);
  }

  @Post('publications')
  @Allow('organizer')
  @Returns('Publish the results as they stand; a repeat gives back the same publication', dto.publicationSchema, 201)
  @InBackground()
  async publish(
    @Scope() scope: CampaignScope,
    @Body({ schema: dto.newPublicationSchema }) request: dto.NewPublication,
  ): Promise<dto.PublicationDto> {
    const { number } = await this.publications.publish(scope, request);
    return found((await this.results.publicationsFor(scope)).find((one) => one.number === number));
  }
}

@ApiController('Results', 'public/:campaign')
export class PublicResultsController {
  constructor(private readonly results: Results) {}

  @Get('results')
  @Allow('public')
  @Returns('The results that were made public', dto.publicResultsSchema)
  @InBackground()
  async list(
    @Param('campaign') campaign: string,
    @Query({ schema: dto.publicQuerySchema }) query: dto.PublicQuery,
    @Lang() language: Language,
  ): Promise<dto.PublicResults> {
    const results = await this.results.visibleToPublic(campaign, query.publication, language);
    return { ...results.campaign, ...describeResults(results) };
  }
}
