import { Body, Get, Post } from '@nestjs/common';
import { Allow } from '../accounts/access.js';
import { EvenIfArchived } from '../campaigns/archive/read-only.js';
import { Scope, TaskController, type TaskScope } from '../campaigns/scope.js';
import { Returns, ReturnsNothing } from '../platform/http/returns.js';
import * as dto from './endpoints.dto.js';
import { Endpoints } from './endpoints.service.js';

@TaskController('Models', 'endpoints')
export class EndpointsController {
  constructor(private readonly endpoints: Endpoints) {}

  @Get()
  @Allow('organizer')
  @Returns('The model endpoints that the operator lets the server call', dto.endpointsSchema)
  list(): dto.EndpointsDto {
    return this.endpoints.list();
  }

  @Post('sendings')
  @Allow('organizer')
  @EvenIfArchived()
  @ReturnsNothing('Write in the audit log that a command sends this task’s data to a model')
  record(@Scope() scope: TaskScope, @Body({ schema: dto.sendingSchema }) sending: dto.SendingDto): Promise<void> {
    return this.endpoints.record(scope, sending);
  }
}
