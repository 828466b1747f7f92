import { Body, Get, Post } from '@nestjs/common';
import { z } from 'zod';
import { Allow } from '../accounts/access.js';
import { EvenIfArchived } from '../campaigns/archive/read-only.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns } from '../platform/http/returns.js';
import * as dto from './licences.dto.js';
import { Licences } from './licences.service.js';

@TaskController('Corpora', 'licence')
export class LicencesController {
  constructor(private readonly licences: Licences) {}

  @Get()
  @Allow('organizer', 'participant')
  @Returns("The corpus's licence, and whether I have accepted it", dto.licenceSchema)
  get(@Scope() scope: TaskScope): Promise<dto.LicenceDto> {
    return this.licences.describe(scope);
  }

  @Post('acceptances')
  @EvenIfArchived()
  @Allow('participant')
  @Returns('Accept the licence; who, when and which text are recorded', dto.licenceSchema)
  async accept(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newAcceptanceSchema }) { sha256 }: dto.NewAcceptance,
  ): Promise<dto.LicenceDto> {
    await this.licences.accept(scope, sha256);
    return this.licences.describe(scope);
  }

  @Get('acceptances')
  @Allow('organizer')
  @Returns('Who accepted which text of the licence, newest first', z.array(dto.licenceAcceptanceSchema))
  list(@Scope() scope: TaskScope): Promise<dto.LicenceAcceptance[]> {
    return this.licences.acceptances(scope);
  }
}
