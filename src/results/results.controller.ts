import { Body, Get, Param, Post, Query } from '@nestjs/common';
import { Allow, ROLES } from '../accounts/access.js';
import { CampaignController, type CampaignScope, Scope } from '../campaigns/scope.js';
import { groupBy } from '../evaluation/collections.js';
import type { Language } from '../evaluation/language.js';
import { Lang } from '../platform/http/language.js';
import { Returns } from '../platform/http/returns.js';
import { iso } from '../platform/http/schemas.js';
import { found } from '../platform/refusal.js';
import type { Publication } from './publication.entity.js';
import { Publications } from './publications.service.js';
import {
  type NewPublication,
  newPublicationSchema,
  type PublicationDto,
  publicationSchema,
  type ResultsDto,
  type ResultsQuery,
  resultsQuerySchema,
  resultsSchema,
  type RunDetail,
  runDetailSchema,
} from './results.dto.js';
import { Results } from './results.service.js';

const describePublication = ({ number, publishedAt }: Publication): PublicationDto => ({
  number,
  publishedAt: iso(publishedAt),
});

@CampaignController('Results')
export class ResultsController {
  constructor(
    private readonly results: Results,
    private readonly publications: Publications,
  ) {}

  @Get('results')
  @Allow(...ROLES)
  @Returns('The scores: live for organizers, as last published for the others', resultsSchema)
  async list(
    @Scope() scope: CampaignScope,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
    @Lang() language: Language,
  ): Promise<ResultsDto> {
    const { publication, tasks } = await this.results.visibleTo(scope, query);
    return {
      publication: publication && describePublication(publication),
      tasks: tasks.map((task) => ({
        ...task,
        notices: task.notices.map((notice) => ({ ...notice, message: notice.message[language] })),
        runs: task.runs.map((run) => ({ ...run, detailed: run.byQuestion.length > 0 })),
      })),
    };
  }

  @Get('results/runs/:run')
  @Allow('organizer', 'participant')
  @Returns("A run's scores by question, for organizers and for its own team", runDetailSchema)
  async detail(
    @Scope() scope: CampaignScope,
    @Param('run') id: string,
    @Query({ schema: resultsQuerySchema }) query: ResultsQuery,
  ): Promise<RunDetail> {
    const { tasks } = await this.results.visibleTo(scope, query);
    const task = found(tasks.find(({ runs }) => runs.some((run) => run.id === id)));
    const run = found(task.runs.find((one) => one.id === id && one.byQuestion.length > 0));
    const scores = groupBy(run.byQuestion, ({ question }) => question);
    return { ...run, questions: task.questions.map((one) => ({ ...one, scores: scores.get(one.id) ?? [] })) };
  }

  @Post('publications')
  @Allow('organizer')
  @Returns('Publish the results as they stand', publicationSchema, 201)
  async publish(
    @Scope() scope: CampaignScope,
    @Body({ schema: newPublicationSchema }) request: NewPublication,
  ): Promise<PublicationDto> {
    return describePublication(await this.publications.publish(scope, request));
  }
}
