import { Body, Get, Param, Post, Put, UseGuards } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../../campaigns/scope.js';
import type { Language } from '../../evaluation/language.js';
import { showProblem } from '../../formats/problem.js';
import { Lang } from '../../platform/http/language.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { TakesUpload, type Upload, Uploaded } from '../../platform/http/upload.js';
import { ONLY_WITH_BALLOTS } from '../judging.guards.js';
import { type ClaimRequest, claimRequestSchema } from '../judging.dto.js';
import { BallotDesk } from './ballot-desk.service.js';
import * as dto from './ballots.dto.js';
import { VoteImport } from './vote-import.service.js';

const BallotId = (): ParameterDecorator => Param('ballot', { schema: z.uuid() });

@TaskController('Ballots', 'ballots')
@UseGuards(ONLY_WITH_BALLOTS)
export class BallotsController {
  constructor(
    private readonly desk: BallotDesk,
    private readonly imports: VoteImport,
  ) {}

  @Get()
  @Allow('judge')
  @Returns('The ballots on which I have voted', dto.myBallotsSchema)
  mine(@Scope() scope: TaskScope): Promise<dto.MyBallots> {
    return this.desk.mine(scope);
  }

  @Post('next')
  @Allow('judge')
  @Returns('Take the next ballot, or get back the one that I hold', dto.nextBallotSchema)
  next(
    @Scope() scope: TaskScope,
    @Body({ schema: claimRequestSchema }) { skip }: ClaimRequest,
  ): Promise<dto.NextBallot> {
    return this.desk.next(scope, skip);
  }

  @Post('file')
  @Allow('organizer')
  @TakesUpload('PALMARES_MAX_RUN_MB')
  @Returns('Import votes that were cast elsewhere', dto.voteFileSchema)
  async import(
    @Scope() scope: TaskScope,
    @Uploaded() { source }: Upload,
    @Lang() language: Language,
  ): Promise<dto.VoteFileReport> {
    const { votes, problems } = await this.imports.fromFile(scope, source);
    return { votes, problems: problems.map((problem) => showProblem(problem, language)) };
  }

  @Get(':ballot')
  @Allow('judge')
  @Returns('One of my ballots, with my vote', dto.ballotSheetSchema)
  sheet(@Scope() scope: TaskScope, @BallotId() id: string): Promise<dto.BallotSheet> {
    return this.desk.sheet(scope, id);
  }

  @Post(':ballot/lease')
  @Allow('judge')
  @ReturnsNothing('Keep a ballot that I am still reading')
  hold(@Scope() scope: TaskScope, @BallotId() id: string): Promise<void> {
    return this.desk.hold(scope, id);
  }

  @Put(':ballot/vote')
  @Allow('judge')
  @Returns('Record my vote, or change it', dto.savedVoteSchema)
  vote(
    @Scope() scope: TaskScope,
    @BallotId() id: string,
    @Body({ schema: dto.newVoteSchema }) vote: dto.NewVote,
  ): Promise<dto.SavedVote> {
    return this.desk.vote(scope, id, vote);
  }
}
