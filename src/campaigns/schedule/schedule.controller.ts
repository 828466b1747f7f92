import { Body, Delete, Get, Post, Put, Query } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import { Allow } from '../../accounts/access.js';
import { Returns, ReturnsNothing } from '../../platform/http/returns.js';
import { Scope, TaskController, type TaskScope } from '../scope.js';
import { Interventions } from './interventions.service.js';
import * as dto from './schedule.dto.js';
import { Schedules } from './schedules.service.js';

@TaskController('Schedule')
export class ScheduleController {
  constructor(
    private readonly schedules: Schedules,
    private readonly interventions: Interventions,
  ) {}

  @Get('schedule')
  @Allow('organizer')
  @Returns('The dates as they were set, and the extensions', dto.scheduleSchema)
  get(@Scope() scope: TaskScope): Promise<dto.ScheduleDto> {
    return this.schedules.describe(scope);
  }

  @Put('schedule')
  @Allow('organizer')
  @Returns('Set the dates; a change that takes effect at once needs `confirm`', dto.scheduleSchema)
  async set(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newScheduleSchema }) body: dto.NewSchedule,
  ): Promise<dto.ScheduleDto> {
    return this.schedules.describe({ campaign: scope.campaign, task: await this.schedules.set(scope, body) });
  }

  @Post('open')
  @ApiBody({ required: false })
  @Allow('organizer')
  @ReturnsNothing('Release the corpus and the questions now, and take uploads; after final results it needs `confirm`')
  open(@Scope() scope: TaskScope, @Body({ schema: dto.phaseMoveSchema }) body: dto.PhaseMove): Promise<void> {
    return this.interventions.open(scope, body?.confirm);
  }

  @Post('close')
  @Allow('organizer')
  @ReturnsNothing('Stop uploads now, extensions included; whatever is still under embargo stays so')
  close(@Scope() scope: TaskScope): Promise<void> {
    return this.interventions.close(scope);
  }

  @Post('extensions')
  @Allow('organizer')
  @ReturnsNothing('Extend the deadline for all teams or for one; reopening a closed task needs `confirm`')
  extend(@Scope() scope: TaskScope, @Body({ schema: dto.newExtensionSchema }) body: dto.NewExtension): Promise<void> {
    return this.interventions.extend(scope, body);
  }

  @Delete('extensions')
  @Allow('organizer')
  @ReturnsNothing('Cancel an extension; the runs already received stay')
  cancel(
    @Scope() scope: TaskScope,
    @Query({ schema: dto.extendedTeamSchema }) { team }: dto.ExtendedTeam,
  ): Promise<void> {
    return this.interventions.cancelExtension(scope, team);
  }

  @Put('suspension')
  @Allow('organizer')
  @ReturnsNothing('Suspend uploads and releases, until a time or until further notice')
  suspend(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.newSuspensionSchema }) body: dto.NewSuspension,
  ): Promise<void> {
    return this.interventions.suspend(scope, body);
  }

  @Delete('suspension')
  @Allow('organizer')
  @ReturnsNothing('Resume the task now, which releases whatever fell due meanwhile')
  resume(@Scope() scope: TaskScope): Promise<void> {
    return this.interventions.resume(scope);
  }
}
