import { Body, Get, Param, Post, UseGuards } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import { ONLY_WITH_VERDICTS, SPECIALIST_IF_ASKED } from '../../judging/judging.guards.js';
import { InBackground } from '../../platform/background/in-background.js';
import { Returns } from '../../platform/http/returns.js';
import { AppealCases } from './appeal-cases.service.js';
import * as dto from './appeals.dto.js';
import { Appeals } from './appeals.service.js';

@TaskController('Appeals')
export class AppealsController {
  constructor(
    private readonly appeals: Appeals,
    private readonly cases: AppealCases,
  ) {}

  @Get('appeals')
  @Allow('organizer', 'participant')
  @Returns("My team's appeals with their replies; for organizers, every team's", dto.appealsSchema)
  list(@Scope() scope: TaskScope): Promise<dto.AppealsDto> {
    return this.appeals.list(scope);
  }

  @Post('appeals')
  @UseGuards(ONLY_WITH_VERDICTS)
  @Allow('participant')
  @Returns("Contest a published verdict on one of my team's responses", dto.appealSchema, 201)
  file(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newAppealSchema }) appeal: dto.NewAppeal,
  ): Promise<dto.AppealDto> {
    return this.appeals.file(scope, appeal);
  }

  @Get('adjudication/appeals')
  @Allow('adjudicator')
  @UseGuards(SPECIALIST_IF_ASKED)
  @Returns('The appeals, grouped by the verdict that they contest, without their teams', z.array(dto.caseSchema))
  listCases(@Scope() scope: TaskScope): Promise<dto.CaseDto[]> {
    return this.cases.list(scope);
  }

  @Get('adjudication/appeals/:appeal')
  @Allow('adjudicator')
  @UseGuards(SPECIALIST_IF_ASKED)
  @Returns("An appeal's case, with the question, the document and the judges' labels", dto.caseFileSchema)
  openCase(@Scope() scope: TaskScope, @Param('appeal') id: string): Promise<dto.CaseFile> {
    return this.cases.open(scope, id);
  }

  @Post('adjudication/appeals/:appeal/decision')
  @Allow('adjudicator')
  @UseGuards(SPECIALIST_IF_ASKED)
  @Returns('Uphold or change a contested verdict, and reply to every open appeal on it', dto.caseSchema)
  @InBackground()
  decide(
    @Scope() scope: TaskScope,
    @Param('appeal') id: string,
    @Body({ schema: dto.rulingSchema }) ruling: dto.Ruling,
  ): Promise<dto.CaseDto> {
    return this.cases.decide(scope, id, ruling);
  }
}
