import { Body, Get, Post } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import type { Estimate } from '../models/client.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import { IdParam } from '../platform/http/routes.js';
import * as dto from './systems.dto.js';
import { Systems } from './systems.service.js';

@TaskController('Models', 'systems')
export class SystemsController {
  constructor(private readonly systems: Systems) {}

  @Get()
  @Allow('organizer')
  @Returns('The systems on a model that fit this task, and the latest that was started', dto.systemsSchema)
  list(@Scope() scope: TaskScope): Promise<dto.SystemsDto> {
    return this.systems.of(scope);
  }

  @Post()
  @Allow('organizer')
  @Returns('Have a system make a baseline run. The first try lists the estimate', dto.systemRunSchema, 202)
  start(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.startSystemSchema }) request: dto.StartSystem,
  ): Promise<dto.SystemRunDto> {
    return this.systems.start(scope, request);
  }

  @Post('estimate')
  @Allow('organizer')
  @Returns('The calls and tokens that a system would use. Nothing is sent', dto.estimateSchema)
  estimate(
    @Scope() scope: TaskScope,
    @Body({ schema: dto.startSystemSchema }) request: dto.StartSystem,
  ): Promise<Estimate> {
    return this.systems.estimate(scope, request);
  }

  @Post(':systemRun/stop')
  @Allow('organizer')
  @ReturnsNothing('Stop a system. Its replies are kept, for its next start')
  stop(@Scope() scope: TaskScope, @IdParam('systemRun') id: string): Promise<void> {
    return this.systems.stop(scope, id);
  }
}
